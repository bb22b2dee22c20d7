import { css } from "../css.js";

/** The five rigs in a row, where there is room. */
export const STYLE = css`
  .fields > :first-child {
    grid-column: 1 / -1;
  }

  .five .frame {
    aspect-ratio: 1.1;
  }

  @container (min-width: 38rem) {
    .five {
      grid-column: 1 / -1;
    }

    .five .frame {
      aspect-ratio: 4.6;
    }

    .measured {
      grid-area: 2 / 2;
    }
  }
`;
