// What a browser gives golfers for input and output. It is loaded after shell.js.
globalThis.alert = text => print(String(text));
globalThis.prompt = () => readline() ?? null;
