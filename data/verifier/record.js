// Reads a record's fields, and replays it (specified in docs/records.md).
"use strict";
const [IN_TURNS, TOGETHER] = [1, 2];  // the record's versions
const RANGES = { decks: [1, 8], max_hands: [1, 4], max_hands_aces: [1, 4] };
const CHOICES = { blackjack_pays: ["3:2", "6:5", "1:1"], split_aces: ["one_card", "hit", "free"] };
const MAX_PENETRATION = 0.8;

const isText = (value) => typeof value === "string";
const isFlag = (value) => typeof value === "boolean";
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isWhole = (value, low, high) => Number.isInteger(value) && low <= value && value <= high;

/** A value, short enough for a message. */
function brief(value) {
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "a list" : "an object";
  return isText(value) ? `'${value.length > 30 ? `${value.slice(0, 27)}...` : value}'` : String(value);
}

function field(record, name, fits, expected, otherwise) {
  const value = Object.hasOwn(record, name) ? record[name] : otherwise;
  need(value !== undefined, `${name} is missing`);
  need(fits(value), `${name} must be ${expected}, not ${brief(value)}`);
  return value;
}

/** The name that differs from this only in case, spaces, - and _, or else what was written. */
function speltAs(written, names) {
  if (!isText(written) || names.includes(written)) return written;
  const bare = (name) => name.replace(/[\s_-]/g, "").toLowerCase();
  return names.find((name) => bare(name) === bare(written)) ?? written;
}

function cardsOf(record, name, otherwise) {
  const text = field(record, name, isText, 'text such as "AS TD 7H"', otherwise);
  return text.split(/[\s,]+/).filter(Boolean).map((written) => {
    const card = written.toUpperCase().replace(/^10/, "T");
    need(DECK.includes(card), `${brief(written)} is not a card: write a rank and a suit, as in AS TD 7H`);
    return card;
  });
}

function rulesOf(record) {
  const changes = {};
  const switches = Object.keys(CLASSIC);
  for (const [written, value] of Object.entries(field(record, "rules", isObject, "an object", {}))) {
    const name = speltAs(written, ["preset", ...switches]);
    need(name === "preset" || switches.includes(name), `${brief(name)} is not a switch`);
    need(!Object.hasOwn(changes, name), `${name} is given twice`);
    changes[name] = speltAs(value, name === "preset" ? Object.keys(PRESETS) : CHOICES[name] ?? []);
  }
  const oneOf = (names) => [(value) => names.includes(value), `one of ${names.join(", ")}`];
  const preset = PRESETS[field(changes, "preset", ...oneOf(Object.keys(PRESETS)), "classic")];
  const expected = (name) => {
    if (name in CHOICES) return oneOf(CHOICES[name]);
    if (name in RANGES) return [(value) => isWhole(value, ...RANGES[name]), `a whole number from ${RANGES[name].join(" to ")}`];
    if (name !== "penetration") return [isFlag, "true or false"];
    return [(value) => typeof value === "number" && value >= 0 && value <= MAX_PENETRATION, `a number from 0 to ${MAX_PENETRATION}`];
  };
  const rules = Object.fromEntries(switches.map((name) => [name, field(changes, name, ...expected(name), preset[name])]));
  // Turning a switch off or down takes its dependants with it.
  rules.surrender_after_split &&= rules.late_surrender;
  rules.max_hands_aces = Math.min(rules.max_hands_aces, rules.max_hands);
  return rules;
}

function betsOf(record) {
  const bets = field(record, "bets", Array.isArray, "a list of chips");
  need(isWhole(bets.length, 1, MAX_SEATS), `a round has 1 to ${MAX_SEATS} bets, not ${bets.length}`);
  const expected = `a whole number of chips from 1 to ${MAX_BET_CHIPS.toLocaleString("en")}`;
  for (const bet of bets) need(isWhole(bet, 1, MAX_BET_CHIPS), `a bet is ${expected}, not ${brief(bet)}`);
  return bets;
}

function actionsOf(record) {
  return field(record, "actions", Array.isArray, "a list", []).map((written) => {
    const action = speltAs(written, ACTIONS);
    need(ACTIONS.includes(action), `${brief(written)} is not an action: they are ${ACTIONS.join(", ")}`);
    return action;
  });
}

/** The seat that took each action, in a round that was played together. */
function seatsOf(record, actions, round) {
  const seats = field(record, "seats", Array.isArray, "a list of seat numbers");
  need(seats.length === actions.length, `seats lists ${seats.length} and actions ${actions.length}: each action needs its seat`);
  const last = round.seats.length - 1;
  return seats.map((seat) => {
    need(isWhole(seat, 0, last), `each of seats must be a whole number from 0 to ${last}, not ${brief(seat)}`);
    return round.seats[seat];
  });
}

/** Play a record through. The round is over, unless the record is void. */
function replay(record) {
  const version = field(record, "version", Number.isInteger, "a whole number", IN_TURNS);
  need([IN_TURNS, TOGETHER].includes(version), `the record is version ${version}; this reads ${IN_TURNS} and ${TOGETHER}`);
  const actions = actionsOf(record);
  const isVoid = field(record, "void", isFlag, "true or false", false);
  const together = version === TOGETHER || Object.hasOwn(record, "seats");
  const round = new Round(rulesOf(record), betsOf(record), cardsOf(record, "cards"), together);
  const seats = together ? seatsOf(record, actions, round) : null;
  const named = (seat) => `seat ${round.seats.indexOf(seat) + 1}`;
  actions.forEach((action, place) => {
    need(!round.over, `action ${place + 1} (${action}) is surplus: the round is over`);
    const seat = together ? seats[place] : round.waitingFor[0];
    const objection = round.objection(seat, action);
    need(!objection, `action ${place + 1} is illegal: ${named(seat)} cannot ${action}: ${objection}`);
    round.play(seat, action);
  });
  const owed = round.phase === "insurance" ? "to insure or decline" : "to play";
  need(round.over || isVoid, `an action is missing: ${named(round.waitingFor[0])} has yet ${owed}`);
  return round;
}
