const capitalised = /\p{Lu}(?:\.?[\p{L}\p{M}\d'’-])*(?:\.?(?: (?:van|von|de|der|al|bin))* \p{Lu}(?:\.?[\p{L}\p{M}\d'’-])*)*/gu;
/** What may open a run of capitals, and is no part of a name. */
const notName = /^(?:(?:The|An?|Mrs?|Ms|Dr|Sir|I|He|She|It|We|They|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|January|February|March|April|May|June|July|August|September|October|November|December)(?:\.? |$))+/;

/**
 * Returns the names that each line holds. "Kowalska" counts as "Marta Kowalska",
 * unless another name ends so too.
 * @param {View} view
 */
export function namesByLine({ lines, documents }) {
  const inLowerCase = new Set(documents.flatMap(({ text }) => text.match(/(?<!\p{L})\p{Ll}+/gu) ?? []));
  const proper = new Set(documents.flatMap(({ text }) => text.match(/(?<=[\p{Ll},] |\b(?:Mrs?|Ms|Dr)\. )\p{Lu}\p{L}*|\p{Lu}\p{L}*(?= \p{Lu})/gu) ?? []));
  /** @param {string} text */
  const namesIn = (text) =>
    Array.from(text.matchAll(capitalised), ({ 0: run, index }) => {
      const [first] = run.split(/[^\p{L}]/u, 1);
      const onlyOpens = index === 0 && (inLowerCase.has(first.toLowerCase()) || !proper.has(first));
      return (onlyOpens ? run.replace(/^\S+ ?/, "") : run).replace(notName, "").replace(/['’]s?$/, "");
    }).filter((name) => name.length > 1);
  const found = lines.map(({ summary, attributedTo = "" }) => [...namesIn(summary), ...namesIn(` ${attributedTo}`)]);
  const byLastWord = Map.groupBy([...new Set(found.flat())].filter((name) => name.includes(" ")), (name) => name.split(" ").at(-1));
  /** @param {string} name */
  const inFull = (name) => {
    const [shortest = name, ...longer] = (byLastWord.get(name.split(" ").at(-1)) ?? []).toSorted((a, b) => a.length - b.length);
    return longer.every((other) => other.endsWith(` ${shortest}`)) ? shortest : name;
  };
  return found.map((names) => [...new Set(names.map(inFull))]);
}
