// What the browser keeps.

/** A browser may forbid storage or have it full; the page then only forgets. */
export const memory = {
  /** @param {"localStorage" | "sessionStorage"} place @param {string} key */
  read(place, key) {
    try {
      return window[place].getItem(`chuhe.${key}`);
    } catch {
      return null;
    }
  },
  /** @param {"localStorage" | "sessionStorage"} place @param {string} key @param {string | null} text */
  write(place, key, text) {
    try {
      if (text === null) window[place].removeItem(`chuhe.${key}`);
      else window[place].setItem(`chuhe.${key}`, text);
      return true;
    } catch {
      return false;
    }
  },
};
