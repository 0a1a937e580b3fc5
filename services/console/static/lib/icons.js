// Line icons on a grid of 20.

import { svg } from "./dom.js";

export const PATHS = {
  undo: "M7 4L3 8l4 4M3 8h9a4.5 4.5 0 010 9H8",
  redo: "M13 4l4 4-4 4M17 8H8a4.5 4.5 0 000 9h4",
  plus: "M10 4v12M4 10h12",
  close: "M5 5l10 10M15 5L5 15",
  check: "M4 10.5l4 4 8-9",
  back: "M12.5 4l-6 6 6 6",
  forward: "M7.5 4l6 6-6 6",
  up: "M4 12.5l6-6 6 6",
  down: "M4 7.5l6 6 6-6",
  spark: "M11.5 2.5L4.5 11h5l-1 6.5 7-8.5h-5z",
  more: "M4 10h.5M9.75 10h.5M15.5 10h.5",
  link: "M8 12l4-4M9 5.5l1-1a3.9 3.9 0 015.5 5.5l-1 1M11 14.5l-1 1A3.9 3.9 0 014.5 10l1-1",
  fork: "M6 17V3M6 13c0-4 8-2 8-7V3",
  blow: "M16.5 3.5L7 13M16.5 3.5H13M16.5 3.5V7M4.5 10.5l5 5M6.5 13.5l-3 3",
  lock: "M4 4l12 12M16 4L4 16M11.5 16l4.5-4.5M4 11.5L8.5 16",
  die: "M5 3h10a2 2 0 012 2v10a2 2 0 01-2 2H5a2 2 0 01-2-2V5a2 2 0 012-2zM7 7h.1M10 10h.1M13 13h.1",
  eye: "M2 10q8-11 16 0-8 11-16 0zM10 8a2 2 0 100 4 2 2 0 000-4z",
  copy: "M7 7h10v10H7zM13 4V3H3v10h1",
  download: "M10 3v10M6 9l4 4 4-4M4 17h12",
  upload: "M10 13V3M6 7l4-4 4 4M4 17h12",
  theme: "M16.5 12A7 7 0 018 3.5a7 7 0 108.5 8.5z",
  warning: "M10 3l8 14H2zM10 8.5V12M10 14.5v.1",
  pencil: "M3.5 16.5l1-4L13 4l3 3-8.5 8.5zM11.5 5.5l3 3",
  flag: "M5 17V3.5M5 4h10l-2.5 3.5L15 11H5",
  exit: "M8 3H4v14h4M13 6l4 4-4 4M17 10H8",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 20 20", "aria-hidden": true }, svg("path", { d: PATHS[name] }));
