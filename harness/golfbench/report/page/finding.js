// What the words in the report's Find box mean: an author, and a test for challenges and entries.

// "Zoë" and "zoe" are the same.
const plain = text => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
// "Task 7" and "task007" both become ["task", "7"].
const partsOf = text => (plain(text).match(/\p{L}+|\d+/gu) ?? []).map(part => part.replace(/^0+(?=\d)/, ""));
const fitsPart = (part, typed) => (/^\d/.test(typed) ? part === typed : part.includes(typed));
// A number alone is matched whole, so "3" does not find task013. Anything else may be a piece, such as "task00".
const holds = (text, word) => !/^[1-9]\d*$/.test(word) && plain(text).includes(plain(word));

// The word is in the challenge's name or title, or its parts follow one another there.
function fitsTitle(challenge, word) {
  const typed = partsOf(word), text = `${challenge.name} ${challenge.title}`, parts = partsOf(text);
  if (holds(text, word)) return true;
  return typed.length > 0 && parts.some((_, start) => typed.every((own, place) => fitsPart(parts[start + place] ?? "", own)));
}

const fitsEntry = (entry, word) => !!entry && holds(`${entry.name} ${entry.languageName} ${entry.language}`, word);

// From the surest way in which typed words can name an author to the loosest.
const NAMINGS = [
  (author, typed) => author === typed,
  (author, typed) => plain(author) === plain(typed),
  (author, typed) => partsOf(typed).length > 0 && partsOf(author).join() === partsOf(typed).join(),
];
const startsName = (author, typed) => ` ${plain(author)}`.includes(` ${plain(typed)}`);

// Takes an author's name out of the words. A name is made of whole words, so "team2" leaves no "2" behind.
function splitOffAuthor(words, authors, namesChallenge) {
  const runs = [];
  for (let length = words.length; length > 0; length--)
    for (let start = 0; start + length <= words.length; start++)
      runs.push({ own: words.slice(start, start + length), rest: [...words.slice(0, start), ...words.slice(start + length)] });
  for (const { own, rest } of runs) {
    const typed = own.join(" ");
    if (/^\d+$/.test(typed) && namesChallenge(words)) continue; // "task 3", though someone is called 3
    for (const names of NAMINGS) {
      const author = authors.find(author => names(author, typed));
      if (author !== undefined) return { author, rest };
    }
  }
  for (const { own, rest } of runs) {
    const begun = authors.filter(author => startsName(author, own.join(" ")));
    if (begun.length && !namesChallenge(own)) return { author: begun.length === 1 ? begun[0] : "", rest };
  }
  return { author: "", rest: words };
}

function readWords(text, authors, challenges) {
  const words = (text.match(/\S+/g) ?? []).slice(0, 20);
  const namesChallenge = some => challenges.some(challenge => some.every(word => fitsTitle(challenge, word)));
  // A title may hold an author's name.
  const isTitle = words.length > 1 && namesChallenge(words) && !authors.some(author => NAMINGS[2](author, text));
  const { author, rest } = isTitle ? { author: "", rest: words } : splitOffAuthor(words, authors, namesChallenge);
  return { author, fits: (challenge, entry) => rest.every(word => fitsTitle(challenge, word) || fitsEntry(entry, word)) };
}
