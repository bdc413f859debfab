// Load a JavaScript entry once, and call its function for each request.
(() => {
  const fs = require("fs"), vm = require("vm"), { format } = require("util");
  const [path, name] = process.argv.slice(2);
  const { parse, stringify } = JSON, { isArray } = Array;

  // Node's own streams write to a pipe later, which would put printed text after its reply.
  const write = (fd, text) => {
    const bytes = Buffer.from(text);
    for (let done = 0; done < bytes.length; ) done += fs.writeSync(fd, bytes, done);
  };
  console.log = console.info = (...values) => write(1, format(...values) + "\n");
  console.error = console.warn = (...values) => write(2, format(...values) + "\n");
  Object.defineProperty(process, "stdout", { value: { write: text => !write(1, text) } });

  class NotPlain extends Error {}
  const described = error => String(error?.stack ?? error).split(/\n +at (?:Script|Object)\./)[0].slice(0, 8000);
  const reply = (kind, value) => {
    const convert = (_, item) => {
      if (typeof item === "bigint") return `\0bigint ${item}`;
      if (["function", "symbol", "undefined"].includes(typeof item)) throw new NotPlain(`it holds ${typeof item}`);
      if (typeof item === "number" && !Number.isFinite(item)) throw new NotPlain(`it holds ${item}`);
      if (item === null || typeof item !== "object" || isArray(item) || !item[Symbol.iterator]) return item;
      if (kind === "value") kind = "loose";
      return [...item];
    };
    let text;
    try {
      text = stringify(value, convert).replace(/"\\u0000bigint (-?\d+)"/g, "$1");
    } catch (error) {
      return error instanceof NotPlain ? reply("odd", error.message) : reply("crash", described(error));
    }
    write(1, `\0\x01\x02["${kind}",${text}]\n`);
  };

  function* requests() {
    const chunk = Buffer.alloc(1 << 16);
    let pending = Buffer.alloc(0);
    for (let count; (count = fs.readSync(3, chunk)); ) {
      pending = Buffer.concat([pending, chunk.subarray(0, count)]);
      for (let end; (end = pending.indexOf(10)) >= 0; pending = pending.subarray(end + 1))
        yield parse(pending.toString("utf8", 0, end));
    }
  }

  // The function with this name, or else the script's own value, or else the one that it defines last.
  const load = () => {
    Object.assign(globalThis, { require, module: { exports: {} } });
    const source = fs.readFileSync(path, "utf8"), before = new Set(Object.keys(globalThis));
    const run = code => vm.runInThisContext(code, { filename: path });
    const lookUp = key => run(`typeof ${key}=="function"?${key}:null`);
    const value = run(/^\s*function\s*\*?\s*\(/.test(source) ? `(${source}\n)` : source);
    const declared = [...source.matchAll(/(?:function\s*\*?|const|let|var)\s+([\w$]+)/g)].map(match => match[1]);
    const assigned = Object.keys(globalThis).filter(key => !before.has(key) && /^[\w$]+$/.test(key));
    const candidates = name ? [lookUp(name)] : [value, ...[...assigned, ...declared].reverse().map(lookUp)];
    const found = candidates.find(candidate => typeof candidate === "function");
    if (!found) throw name ? `the entry does not define the function ${name}` : "the entry defines no function";
    return found;
  };

  let entry;
  try {
    entry = load();
  } catch (error) {
    for (const _ of requests()) reply("unusable", described(error));
    return;
  }
  reply("loaded", null);
  for (const values of requests()) {
    let result;
    try {
      result = entry(...values);
    } catch (error) {
      reply("crash", described(error));
      continue;
    }
    if (result === undefined || result === null) reply("none", isArray(values[0]) ? values[0] : null);
    else reply("value", result);
  }
})();
