// Light or dark follows the system until the button says otherwise: a projector may differ.

import { find } from "./dom.js";

const style = document.documentElement.style;

find("theme", HTMLButtonElement).addEventListener("click", () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  style.colorScheme = (style.colorScheme || system) === "dark" ? "light" : "dark";
});
