import { css } from "../css.js";

/** Two square planes, each over its table. */
export const STYLE = css`
  .plane .frame {
    max-height: max(16rem, 100vh - 21rem);
    aspect-ratio: 1;
  }

  /* Columns keep their width as the figures in them change. */
  .table table {
    table-layout: fixed;
  }

  .table thead th:first-child {
    width: 38%;
  }

  .table thead th:last-child {
    width: 29%;
  }

  .table tr > :not(:first-child) {
    text-align: end;
  }
`;
