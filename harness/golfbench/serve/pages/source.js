// A text area that holds any bytes, and shows its whitespace.
//
// A text area turns CR into LF, and cannot hold what is not UTF-8. So each such byte stands in it as one character of a
// private range, and turns back into that byte on the way out. A real character of that range is held as its three bytes.

const RAW = 0xf700, RAW_CHARACTER = /[\uf700-\uf7ff]/u;
// One character of valid UTF-8 outside ASCII, in text that has a character for each byte.
const UTF8 = /[\xc2-\xdf][\x80-\xbf]|(?:\xe0[\xa0-\xbf]|[\xe1-\xec\xee\xef][\x80-\xbf]|\xed[\x80-\x9f])[\x80-\xbf]|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf]{2}/;
const NOT_PLAIN = new RegExp(`(${UTF8.source})|[\\0\\r\\x80-\\xff]`, "g");
const UNSEEN = /(?<space> +)|(?<tab>\t)|(?<newline>\n)|(?<raw>[\uf700-\uf7ff])|(?<odd>[\p{C}\p{Z}])/gu;
const MOST_MARKED = 20000; // characters; past that, marks would slow the typing

const binaryOf = bytes => Array.from(bytes, byte => String.fromCharCode(byte)).join("");
const bytesOf = binary => Uint8Array.from(binary, character => character.charCodeAt());
const asRaw = binary => Array.from(binary, character => String.fromCharCode(RAW + character.charCodeAt())).join("");
const decode = bytes => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);

function textFor(bytes) {
  return binaryOf(bytes).replace(NOT_PLAIN, (binary, isUtf8) => {
    const character = isUtf8 ? decode(bytesOf(binary)) : "";
    return character && !RAW_CHARACTER.test(character) ? character : asRaw(binary);
  });
}

function bytesFor(text) {
  const pieces = text.split(/([\uf700-\uf7ff])/u);
  const binaries = pieces.map((piece, place) => (place % 2 ? String.fromCharCode(piece.charCodeAt() - RAW) : binaryOf(new TextEncoder().encode(piece))));
  return bytesOf(binaries.join(""));
}

class SourceArea {
  constructor(area, marks, onChange) {
    Object.assign(this, { area, marks, onChange });
    area.addEventListener("input", () => (this.paint(), onChange()));
    area.addEventListener("keydown", event => this.onKey(event));
    area.addEventListener("paste", event => this.onPaste(event));
    for (const name of ["copy", "cut"]) area.addEventListener(name, event => this.onCopy(event));
  }

  get bytes() {
    return bytesFor(this.area.value);
  }

  get base64() {
    return btoa(binaryOf(this.bytes));
  }

  // For the start. It leaves nothing to undo.
  load(bytes) {
    this.area.value = textFor(bytes);
    this.paint();
  }

  // Ctrl+Z brings back what this replaces.
  replace(bytes) {
    this.area.select();
    this.type(textFor(bytes));
  }

  type(text) {
    const { value, selectionStart, selectionEnd } = this.area, wanted = value.slice(0, selectionStart) + text + value.slice(selectionEnd);
    this.area.focus();
    document.execCommand(text ? "insertText" : "delete", false, text); // the only way that keeps the undo history
    if (this.area.value === wanted) return;
    this.area.value = wanted;
    this.paint();
    this.onChange();
  }

  paint() {
    const text = this.area.value, pieces = document.createDocumentFragment();
    let done = 0;
    for (const match of text.slice(0, MOST_MARKED).matchAll(UNSEEN)) {
      const className = Object.keys(match.groups).find(name => match.groups[name]), mark = element("span", { className }, match[0]);
      if (className === "raw") mark.dataset.name = (match[0].charCodeAt() - RAW).toString(16).padStart(2, "0");
      pieces.append(text.slice(done, match.index), mark);
      done = match.index + match[0].length;
    }
    this.marks.replaceChildren(pieces, text.slice(done), "\n");
  }

  onKey(event) {
    const isLeaving = this.wasEscape || event.shiftKey || event.ctrlKey || event.altKey || event.metaKey;
    this.wasEscape = event.key === "Escape";
    if (event.key !== "Tab" || isLeaving) return;
    event.preventDefault();
    this.type("\t");
  }

  // A clipboard on Windows ends every line with CRLF, whatever the file had. Any other CR is meant.
  onPaste(event) {
    const text = event.clipboardData.getData("text/plain");
    event.preventDefault();
    if (text === this.copied?.text) this.type(this.copied.held);
    else this.type(textFor(new TextEncoder().encode(navigator.platform.startsWith("Win") ? text.replaceAll("\r\n", "\n") : text)));
  }

  // A clipboard cannot hold every byte, so what was copied is remembered for a paste back into this area.
  onCopy(event) {
    const held = this.area.value.slice(this.area.selectionStart, this.area.selectionEnd);
    if (!RAW_CHARACTER.test(held)) return;
    event.preventDefault();
    this.copied = { held, text: decode(bytesFor(held)) };
    event.clipboardData.setData("text/plain", this.copied.text);
    if (event.type === "cut") this.type("");
  }
}
