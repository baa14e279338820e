// The shuffle (specified in docs/shuffle.md), and the checks that `upcard verify` makes.
"use strict";
const SHUFFLE_VERSION = 1;
const FEWEST_CARDS = 26;

const hex = (buffer) => [...new Uint8Array(buffer)].map((b) => b.toString(16).padStart(2, "0")).join("");
const isRoundId = (value) => isText(value) && /^[0-9a-f]{16}$/.test(value);

async function hmacWith(secret) {
  const key = await crypto.subtle.importKey("raw", secret, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return (message) => crypto.subtle.sign("HMAC", key, message);
}

function bigEndian(number, length) {
  const view = new DataView(new ArrayBuffer(length));
  view.setUint32(length - 4, number);
  return new Uint8Array(view.buffer);
}

async function* words(secret, seeds) {
  const encoded = seeds.map((seed) => new TextEncoder().encode(seed));
  const message = Uint8Array.from(encoded.flatMap((bytes) => [...bigEndian(bytes.length, 4), ...bytes]));
  const hmac = await hmacWith(await (await hmacWith(secret))(message));
  for (let counter = 0; ; counter++) {
    const block = new DataView(await hmac(bigEndian(counter, 8)));
    for (let at = 0; at < 32; at += 4) yield block.getUint32(at);
  }
}

async function shuffle(decks, secret, seeds, dealt, count) {
  const shoeWithout = (cards) => {
    const out = new Map();
    for (const card of cards) out.set(card, (out.get(card) ?? 0) + 1);
    for (const [card, times] of out) need(times <= decks, `${card} was dealt ${times} times, but the shoe has only ${decks}`);
    return DECK.flatMap((card) => Array(decks - (out.get(card) ?? 0)).fill(card));
  };
  let pile = shoeWithout(dealt);
  const stream = words(secret, seeds);
  const drawn = [];
  while (drawn.length < count) {
    if (!pile.length) pile = shoeWithout([]);
    const word = (await stream.next()).value;
    if (word < 2 ** 32 - (2 ** 32 % pile.length)) drawn.push(...pile.splice(word % pile.length, 1));
  }
  return drawn;
}

function needsShuffle(rules, out) {
  const size = rules.decks * DECK.length;
  return out / size >= rules.penetration || size - out < FEWEST_CARDS;
}

/** Check a record's cards against its secret and seeds. Fills in the verdict as far as it gets. */
async function checkShuffle(record, verdict) {
  const { findings } = verdict;
  const proof = field(record, "proof", isObject, "an object");
  const version = field(proof, "version", Number.isInteger, "a whole number");
  need(version === SHUFFLE_VERSION, `the shuffle is version ${version}; this checks ${SHUFFLE_VERSION}`);
  const written = field(proof, "secret", isText, "text");
  need(/^ *([0-9a-f]{2} *){32}$/i.test(written.replace(/[\t-\r]/g, " ")), "the secret is not 64 hexadecimal digits");
  const secret = Uint8Array.from(written.match(/\S\S/g), (pair) => parseInt(pair, 16));
  const hashed = hex(await crypto.subtle.digest("SHA-256", secret));
  if (hashed !== field(proof, "commitment", isText, "text").toLowerCase()) {
    findings.push(`the secret's hash is ${hashed}, which is not the commitment`);
  }
  if (isRoundId(record.round) && !hashed.startsWith(record.round)) {
    findings.push(`the round's id, ${record.round}, is not the start of its secret's hash`);
  }
  const seeds = field(proof, "seeds", Array.isArray, "a list");
  need(seeds.every((seed) => isText(seed) && !/\p{Surrogate}/u.test(seed)), "each seed must be text");
  const [dealt, rules, recorded] = [cardsOf(proof, "dealt", ""), rulesOf(record), cardsOf(record, "cards")];
  const drawn = await shuffle(rules.decks, secret, seeds, dealt, recorded.length);
  Object.assign(verdict, { dealt, recorded, drawn });
  const wrong = recorded.findIndex((card, place) => card !== drawn[place]);
  if (wrong >= 0) findings.push(`card ${wrong + 1} is recorded as ${recorded[wrong]}, but the shuffle gives ${drawn[wrong]}`);
  if (seeds.length !== field(record, "bets", Array.isArray, "a list of chips").length) {
    findings.push("there is not one seed for each seat");
  }
  const out = dealt.length;
  const number = verdict.number = field(record, "number", Number.isInteger, "a whole number", out ? 2 : 1);
  if (out && needsShuffle(rules, out)) {
    findings.push(`${out} cards were out of the shoe, when the rules call for a new one`);
  } else if (number < 1 || (number === 1) !== (out === 0)) {
    findings.push(`it is number ${number} of its shoe, with ${out} cards dealt before it`);
  }
}

/** Check a record's moves and payouts against its cards. */
function checkPlay(record, verdict) {
  const { findings } = verdict;
  const round = verdict.round = replay(record);
  const stated = field(record, "net", Array.isArray, "a list of chips");
  if (record.void && round.over) findings.push("it is marked void, but was played to its end");
  if (round.cards.length !== round.drawn.length) {
    findings.push(`it holds ${round.cards.length} cards, but its moves draw only ${round.drawn.length}`);
  }
  need(stated.length === round.seats.length, "there is not one net for each seat");
  round.seats.forEach((seat, n) => {
    const due = (round.net(seat) ?? 0) / CHIP;
    if (stated[n] !== due) findings.push(`seat ${n + 1}'s net is recorded as ${brief(stated[n])}, but the cards pay ${due}`);
  });
}

async function checkRecord({ place, record }) {
  const verdict = { place, record, findings: [], void: false, unlinked: false };
  for (const check of [checkShuffle, checkPlay]) {
    try {
      if (record instanceof Fault) throw record;
      need(isObject(record), `a record is a JSON object, not ${brief(record)}`);
      await check(record, verdict);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      if (!verdict.findings.includes(error.message)) verdict.findings.push(error.message);
    }
  }
  return verdict;
}

/** Why one sound round cannot follow another. With `gaps`, others may have come between them. */
function breakInShoe(earlier, later, gaps) {
  const skipped = later.number - earlier.number - 1;
  if (skipped < 0 || (skipped && !gaps)) return `it is number ${later.number} of its shoe, but follows number ${earlier.number}`;
  if (JSON.stringify(later.round.rules) !== JSON.stringify(earlier.round.rules)) {
    return "its rules are not those of the round before it in its shoe";
  }
  const others = [...later.dealt];
  const takeOut = (card) => others.includes(card) && others.splice(others.indexOf(card), 1);
  const kept = [...earlier.dealt, ...earlier.drawn].every(takeOut);
  if (skipped) return kept && others.length ? null : "its dealt cards do not follow from an earlier round of its shoe";
  return kept && !others.length ? null : "its dealt cards are not those that the round before it left out of the shoe";
}

function checkShoe({ rounds, gaps }) {
  rounds.sort((a, b) => a.number - b.number).forEach((later, n) => {
    const earlier = rounds[n - 1];
    const broken = earlier && breakInShoe(earlier, later, gaps);
    if (broken) later.findings.push(broken);
    else later.unlinked = later.number > (earlier?.number ?? 0) + 1;
  });
}

/** Check each record by itself, and then against the others. `onRecord` gets the count so far. */
async function checkAll(entries, onRecord = () => {}) {
  const [verdicts, shoes, secrets] = [[], new Map(), new Map()];
  for (const entry of entries) {
    await onRecord(verdicts.length);
    const verdict = await checkRecord(entry);
    const { record, findings } = verdict;
    verdicts.push(verdict);
    if (!isObject(record)) continue;
    // A record that names no shoe has one to itself.
    const named = Object.hasOwn(record, "shoe") ? JSON.stringify(record.shoe) : verdict;
    if (!shoes.has(named)) shoes.set(named, { rounds: [], gaps: false });
    const shoe = shoes.get(named);
    shoe.gaps ||= entry.own || findings.length > 0;
    if (findings.length) continue;
    verdict.void = record.void ?? false;
    const commitment = record.proof.commitment.toLowerCase();
    if (secrets.has(commitment)) {
      findings.push(`its secret was already used on ${secrets.get(commitment)}`);
    } else {
      secrets.set(commitment, verdict.place);
      shoe.rounds.push(verdict);
    }
  }
  shoes.forEach(checkShoe);
  return verdicts;
}
