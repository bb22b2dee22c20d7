import { css } from "../css.js";

/** The rig with its sliders: below it on a phone, and to its left where there is room. */
export const STYLE = css`
  .bench {
    display: grid;
    gap: 0.4rem 1rem;
  }

  .stage .bench figure,
  .bench .notice {
    margin: 0;
  }

  .bench .notice {
    font-size: 0.875rem;
    line-height: 1.4;
  }

  .bench .frame {
    height: clamp(12rem, 100svh - 28.5rem, 110cqi);
  }

  .bench furiko-scene {
    height: 100%;
  }

  .bench furiko-scene::part(caption) {
    margin: 0;
    padding: 0 0.25rem;
    border: 0;
    background: none;
    box-shadow: none;
    color: var(--muted);
  }

  .bench .readouts {
    grid-template-columns: 1fr 1fr;
  }

  .bench .fields {
    grid-template-columns: repeat(2, minmax(0, 1fr));
    align-items: end;
    gap: 0.3rem 0.8rem;
    margin-bottom: 0.5rem;
  }

  .bench .fields .slider {
    grid-column: auto;
    align-items: end;
    line-height: 1.25;
  }

  .bench .fields .slider:last-child {
    grid-column: 1 / -1;
  }

  .bench select {
    padding-inline: 0.3rem 0;
    font-size: 0.875rem;
  }

  .bench .defaults {
    margin: 0;
  }

  @container (min-width: 32rem) {
    .bench {
      grid-column: 1 / -1;
      grid-template: 1fr auto / clamp(14rem, 40%, 19rem) minmax(0, 1fr);
    }

    .bench .settings {
      grid-area: 1 / 1 / 3;
    }

    .bench .notice {
      grid-column: 2;
    }

    .bench .fields .slider {
      grid-column: 1 / -1;
    }

    .stage .rig {
      grid-template-rows: auto 1fr;
      align-content: stretch;
    }

    .bench .frame {
      height: auto;
      min-height: 14rem;
    }
  }

  @container (min-width: 38rem) and (max-width: 52rem) {
    .signal:nth-child(2) {
      grid-column: 1 / -1;
    }
  }

  /* The three signals share the bench's height. */
  @container (min-width: 52rem) {
    .stage {
      grid-template-columns: 5fr 1.2fr 3.8fr;
    }

    .bench {
      grid-area: 1 / 1 / 4 / 3;
    }

    .plot:last-child {
      grid-column: span 2;
    }

    .stage .signal {
      grid-template-rows: auto 1fr;
      align-content: stretch;
      padding-block: 0.3rem;
    }

    .stage .signal .frame {
      height: auto;
      min-height: clamp(6.5rem, (100vh - 27rem) / 3, 14rem);
    }
  }

  @media (min-width: 62rem) {
    .hides-text .lesson {
      grid-template-columns: minmax(0, 1fr);
    }

    .hides-text .lesson h1 {
      position: absolute;
      clip-path: inset(50%);
    }
  }
`;
