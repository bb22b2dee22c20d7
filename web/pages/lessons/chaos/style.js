import { css } from "../css.js";

/** One column on a phone, two where there is room, and all at once on a projector. */
export const STYLE = css`
  @container (min-width: 38rem) {
    .stage .plot {
      grid-template-rows: auto 1fr;
      align-content: stretch;
    }

    .stage .plot .frame {
      height: auto;
      min-height: 15rem;
    }
  }

  @container (min-width: 72rem) {
    .stage {
      grid-template-columns: repeat(3, minmax(0, 1fr));
    }

    .stage > .readouts {
      grid-area: 2 / 1;
      grid-template-columns: 1fr;
      align-content: space-evenly;
    }

    .readouts dd {
      font-size: 1.6rem;
    }

    .plot {
      grid-area: 2 / 2 / 3 / 4;
    }

    .stage .plot .frame {
      min-height: 17rem;
    }
  }
`;
