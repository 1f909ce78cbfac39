// Full-text search that ignores Hebrew prefixes and Serbian diacritics, and accepts Cyrillic.
const WORD_PATTERN = /[\p{L}\p{M}\p{N}]+/gu;
const CYRILLIC_LETTERS = [..."абвгдђежзијклљмнњопрстћуфхцчџш"];
const LATIN_LETTERS = "a b v g d d e z z i j k l lj m n nj o p r s t c u f h c c dz s".split(" ");
const LETTER_REPLACEMENTS = {
  ...Object.fromEntries(CYRILLIC_LETTERS.map((letter, index) => [letter, LATIN_LETTERS[index]])),
  ...{ "đ": "d", "ך": "כ", "ם": "מ", "ן": "נ", "ף": "פ", "ץ": "צ" },
};
// In this order, each optional: "and", "that" or "when", a preposition, the definite article.
const HEBREW_PREFIX_PATTERN = /^ו?(כש|ש)?[בכלמ]?ה?$/;
const SUFFIX_PATTERN = /(?<=.{4})(ama|om|[aeiou])$|(?<=.{3})(ימ|ות|ה|ת)$/;
const MAX_RESULT_COUNT = 40;

function normalizeWord(word) {
  const unaccented = word.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
  return [...unaccented].map(letter => LETTER_REPLACEMENTS[letter] ?? letter).join("").replaceAll("dj", "d");
}

// Return `word`, and `word` without each possible Hebrew prefix.
function listVariants(word) {
  const prefixLengths = [0, 1, 2, 3, 4].filter(length => HEBREW_PREFIX_PATTERN.test(word.slice(0, length)));
  return prefixLengths.filter(length => length === 0 || word.length - length > 1).map(length => word.slice(length));
}

// Return 3 for an exact match, 2 if `word` starts with `term`, 1 for a shared stem, and otherwise 0.
function scoreMatch(term, word) {
  const wordVariants = listVariants(word);
  if (wordVariants.includes(term)) return 3;
  if (term.length > 2 && wordVariants.some(variant => variant.startsWith(term))) return 2;
  const matchesStem = termVariant =>
    wordVariants.some(variant =>
      termVariant.length > 3 ? variant.startsWith(termVariant.replace(SUFFIX_PATTERN, "")) : variant === termVariant,
    );
  return Number(listVariants(term).some(matchesStem));
}

// Return a memoised function that scores a word against `term`.
function createScorer(term) {
  const cache = new Map();
  return word => cache.get(word) ?? cache.set(word, scoreMatch(term, normalizeWord(word))).get(word);
}

function extractWords(html) {
  return html.replace(/\\\(.*?\\\)|<[^>]*>|&#?\w+;/gs, " ").match(WORD_PATTERN) ?? [];
}

// Return the sections that match every term, by descending rank, each with its top-scoring line.
function searchSections(scorers) {
  const scoreTerms = html => {
    const words = extractWords(html);
    return scorers.map(scoreWord => Math.max(0, ...words.map(scoreWord)));
  };
  const sum = numbers => numbers.reduce((total, number) => total + number, 0);
  // Bold text counts twice, because it marks the sentence that defines a term.
  const scoreLine = line =>
    sum(line.scores) + sum(scoreTerms(line.html.match(/<strong>.*?<\/strong>/g)?.join(" ") ?? ""));
  const results = SECTIONS.flatMap(section => {
    const headingScores = scoreTerms(section.heading);
    const lines = section.lines.map(([url, html]) => ({ url, html, scores: scoreTerms(html) }));
    const maxScores = headingScores.map((score, index) => Math.max(score, ...lines.map(line => line.scores[index])));
    if (maxScores.includes(0)) return [];
    const matches = lines.filter(line => sum(line.scores)).sort((a, b) => scoreLine(b) - scoreLine(a));
    const linesScore = matches.length && scoreLine(matches[0]) + Math.log(matches.length);
    return [{ section, line: matches[0], rank: 2 * sum(maxScores) + sum(headingScores) + linesScore }];
  });
  return results.sort((a, b) => b.rank - a.rank).slice(0, MAX_RESULT_COUNT);
}

function highlightMatches(html, scorers) {
  // A token is a formula, a tag, a character reference or a word. Only a word is captured.
  const tokenPattern = new RegExp(String.raw`\\\(.*?\\\)|<[^>]*>|&#?\w+;|(${WORD_PATTERN.source})`, "gsu");
  return html.replace(tokenPattern, (token, word) =>
    word && scorers.some(scoreWord => scoreWord(word)) ? `<mark>${word}</mark>` : token,
  );
}

const query = new URLSearchParams(location.search).get("q") ?? "";
// Drop a single Hebrew letter: it is a prefix that was separated by a hyphen.
const terms = (query.match(WORD_PATTERN) ?? []).map(normalizeWord).filter(term => !/^[ובכלמשה]$/.test(term));
const scorers = terms.map(createScorer);
const results = terms.length ? searchSections(scorers) : [];

document.querySelector("[name=q]").value = query;
document.getElementById("no-results").hidden = results.length > 0 || !query.trim();
for (const { section, line } of results) {
  const item = document.createElement("li");
  item.innerHTML = `<small></small><a>${highlightMatches(section.heading, scorers)}</a>
    <p>${highlightMatches(line?.html ?? "", scorers)}</p>`;
  item.querySelector("small").textContent = section.page;
  item.querySelector("a").href = line?.url ?? section.url;
  document.getElementById("results").append(item);
}
