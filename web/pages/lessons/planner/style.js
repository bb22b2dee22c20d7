import { css } from "../css.js";

/** The code beside the rig, across the page's whole width. */
export const STYLE = css`
  .stage {
    --code-size: 0.8125rem;
  }

  .stage > :is(.setup, .help) {
    grid-column: 1 / -1;
  }

  .setup .fields {
    grid-template-columns: repeat(2, minmax(0, 1fr));
    align-items: end;
    gap: 0.3rem 0.9rem;
    margin-bottom: 0.3rem;
  }

  .setup .fields .slider {
    grid-column: auto;
    align-items: end;
    line-height: 1.25;
  }

  .setup > button {
    margin-top: 0.4rem;
  }

  .brief {
    margin: 0;
    font-size: 0.875rem;
    line-height: 1.45;
  }

  .desk {
    display: flex;
    flex-direction: column;
    gap: 0.4rem;
    min-width: 0;
  }

  .desk :is(.row, .lent) {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.35rem;
    font-size: 0.875rem;
  }

  .desk :is(p, .notice, .note) {
    margin: 0;
  }

  .desk button {
    padding-inline: 0.65rem;
  }

  .desk .primary {
    min-width: 5.5rem;
  }

  .lent p {
    width: 100%;
  }

  .editor {
    position: relative;
    height: min(24rem, 55svh);
    overflow: hidden;
    border: 1px solid var(--control-border);
    border-radius: 4px;
    contain: size;
  }

  .desk .error {
    scroll-margin-block: 4rem 1rem;
    font-size: 0.875rem;
    overflow-wrap: anywhere;
  }

  .desk pre {
    max-height: 6rem;
    margin: 0;
    overflow: auto;
    font-size: 0.75rem;
  }

  .arena figcaption {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.5rem;
  }

  .arena .frame {
    min-height: 15rem;
    scroll-margin-block: 4rem 8rem;
  }

  .arena furiko-scene {
    height: 100%;
  }

  .stage .arena {
    grid-template-rows: auto 1fr auto;
    align-content: stretch;
  }

  .score tr > :nth-child(n + 3),
  .tuner tr > :nth-child(n + 3) {
    text-align: end;
  }

  .figure {
    white-space: nowrap;
  }

  .verdict {
    min-height: 1.55em;
    margin: 0.2rem 0.25rem 0;
    font-weight: 600;
  }

  .verdict.won {
    color: var(--success);
  }

  .plot .frame {
    height: 12rem;
  }

  .tuner .field input {
    width: auto;
    max-width: none;
    min-height: 1.9rem;
    padding-block: 0;
  }

  .tuner .table :is(th, td) {
    padding-block: 0.12rem;
  }

  .tuner .field {
    justify-content: start;
  }

  .tuner .table th {
    min-width: 5em;
    overflow-wrap: anywhere;
  }

  .help {
    font-size: 0.875rem;
  }

  .help summary,
  .help dt {
    font-weight: 600;
  }

  .help dt {
    font-family: var(--font-mono);
  }

  .help dd {
    margin: 0 0 0.5rem 1rem;
  }

  /* A phone would zoom in on smaller type. */
  @media (pointer: coarse) {
    .editor:focus-within {
      --code-size: 1rem;
    }
  }

  @container (min-width: 38rem) and (max-width: 52rem) {
    .stage > :is(.desk, .arena) {
      grid-column: 1 / -1;
    }
  }

  @container (min-width: 52rem) {
    .setup .fields {
      grid-template-columns: repeat(2, 1.2fr) repeat(4, 1fr);
    }

    .desk .stale {
      flex: auto;
    }

    .editor {
      flex: auto;
      height: clamp(21rem, 100vh - 33rem, 40rem);
    }
  }

  @media (min-width: 62rem) {
    main .lesson,
    .hides-text .lesson {
      grid-template-columns: minmax(0, 1fr);
    }

    .lesson .introduction {
      display: grid;
      grid-template-columns: repeat(3, 1fr);
      column-gap: 1.5rem;
      font-size: 0.875rem;
    }

    .lesson h1 {
      grid-column: 1 / -1;
      margin-bottom: 0.3rem;
    }
  }
`;
