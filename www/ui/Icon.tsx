import type { JSX } from "preact";

const PATHS = {
  reset: "M4 4v12M16 4l-9 6 9 6z",
  back: "M13 4l-6 6 6 6",
  play: "M6 3.5l10 6.5-10 6.5z",
  pause: "M6.5 4v12M13.5 4v12",
  step: "M7 4l6 6-6 6",
  solve: "M4 4l9 6-9 6zM16 4v12",
  clear: "M4 6h12M8 6V3.5h4V6M5.5 6l1 11h7l1-11",
  undo: "M7 4L3 8l4 4M3 8h9a4.5 4.5 0 010 9H8",
  redo: "M13 4l4 4-4 4M17 8H8a4.5 4.5 0 000 9h4",
  zoomIn: "M4 10h12M10 4v12",
  zoomOut: "M4 10h12",
  fit: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4",
  stretch: "M4 3v13h13M1.5 5.5L4 3l2.5 2.5M14.5 13.5L17 16l-2.5 2.5",
  erase: "M8 17l-5-5 9-9 6 6-8 8zM7 8l6 6M10 17h7",
  pick: "M7 13l6-6M2.5 15a2.5 2.5 0 105 0 2.5 2.5 0 10-5 0M12.5 5a2.5 2.5 0 105 0 2.5 2.5 0 10-5 0",
  pan: "M10 2v16M2 10h16M8 4l2-2 2 2M8 16l2 2 2-2M4 8l-2 2 2 2M16 8l2 2-2 2",
  theme: "M16.5 12A7 7 0 018 3.5 7 7 0 1016.5 12z",
  help: "M6.5 7a3.5 3.5 0 115 3.2c-1 .5-1.5 1.1-1.5 2.3M10 16v.2",
  more: "M4 10h.01M10 10h.01M16 10h.01",
  options: "M3 6h8M15 6h2M3 14h2M9 14h8M11 6a2 2 0 104 0 2 2 0 10-4 0M5 14a2 2 0 104 0 2 2 0 10-4 0",
  open: "M3 15.5v-11h5l1.5 2H17v9z",
  share: "M10 12V3M7 6l3-3 3 3M4.5 10v7h11v-7",
  export: "M10 3v9M7 9l3 3 3-3M4 16.5h12",
  present: "M3 4h14v9H3zM10 13v4M7 17h6",
  language: "M3 10a7 7 0 1014 0 7 7 0 10-14 0M3 10h14M10 3c-4 4-4 10 0 14 4-4 4-10 0-14",
  spray: "M10 10h.01M5 7h.01M10 4h.01M15 7h.01M15 13h.01M10 16h.01M5 13h.01",
  snap: "M7 3v14M13 3v14M3 7h14M3 13h14",
  hulls: "M4 8l6-4.5 6.5 4-2 8.5-8.5-1z",
  probe: "M10 2v5M10 13v5M2 10h5M13 10h5M5 10a5 5 0 1010 0 5 5 0 10-10 0",
  weights: "M10 3v13M6 16.5h8M4 6h12M4 6l-2 5h4zM16 6l-2 5h4z",
  raise: "M5 12.5l5-5 5 5",
  lower: "M5 7.5l5 5 5-5",
  close: "M5 5l10 10M15 5L5 15",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`icon ${name}`} viewBox="0 0 20 20" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
