// Shows the verdicts. Everything from a record reaches the page as a text node, never as markup.
"use strict";
const MOST_SHOWN = 100;
const MOST_CARDS_SHOWN = 500;
const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const OUTCOMES = { blackjack: "blackjack", win: "wins", push: "pushes", lose: "loses", bust: "busts", surrender: "surrendered" };

const capital = (text) => text[0].toUpperCase() + text.slice(1);
const chips = (cents, signDisplay) => (cents / CHIP).toLocaleString("en", { signDisplay });

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

function faces(cards, expected = cards) {
  return element("span", "", ...cards.slice(0, MOST_CARDS_SHOWN).map((card, place) => element(
    "span",
    ["card", "HD".includes(card[1]) && "red", card !== expected[place] && "wrong"].filter(Boolean).join(" "),
    `${card[0].replace("T", "10")}${SUITS[card[1]]}\ufe0e`,
  )));
}

function facts(rows) {
  return element("dl", "", ...rows.filter(Boolean).flatMap(([term, ...values]) => [
    element("dt", "", term), ...values.map((value) => element("dd", "", value)),
  ]));
}

/** The round as it was played again, for the player to compare with what they remember. */
function played(round, players) {
  const line = (cards, outcome) => element("div", "", faces(cards), `${total(cards)}${outcome ? `, ${OUTCOMES[outcome]}` : ""}`);
  // An export names only its owner.
  const isYours = (n) => Array.isArray(players) && players.includes(null) && isText(players[n]);
  return facts([
    ["Dealer", line(round.dealer)],
    ...round.seats.map((seat, n) => [
      `Seat ${n + 1}${isYours(n) ? " (you)" : ""}: bet ${chips(seat.bet)}, net ${chips(round.net(seat) ?? 0, "exceptZero")}`,
      ...seat.hands.map((hand) => line(hand.cards, round.outcome(hand))),
      `Moves: ${seat.moves.join(", ") || "none"}`,
    ]),
  ]);
}

/** The moves of a round played together, in the order that decided who got which card. */
function order(record) {
  const moves = actionsOf(record).map((action, place) => `seat ${record.seats[place] + 1} ${action}`);
  return facts([[
    "Order of moves",
    capital(moves.join(", ") || "none"),
    "Everyone played at once, so this order decided who got which card. The proof does not cover it.",
  ]]);
}

function describe(verdict) {
  const { place, record, findings, round, recorded, drawn, dealt } = verdict;
  const name = isText(record?.round) ? `Round ${record.round}` : capital(place);
  const code = (text) => element("code", "", text);
  return element(
    "article",
    findings.length ? "failed" : "passed",
    element("h2", "", findings.length ? `✗ ${name} fails` : `✓ ${name} checks out`),
    ...findings.map((finding) => element("p", "finding", `${capital(finding)}.`)),
    verdict.void && element("p", "", "It was voided, so it was checked as far as it went."),
    verdict.unlinked && element("p", "", "The round before it in its shoe is not here, so the cards already dealt were not all checked."),
    drawn && facts([["Commitment", code(record.proof.commitment)]]),
    round && played(round, record.players),
    round?.together && round.seats.length > 1 && order(record),
    drawn && Object.assign(element("details", "", element("summary", "", "The shuffle and the rules"), facts([
      ["Secret", code(record.proof.secret)],
      ["Seeds", ...record.proof.seeds.slice(0, MOST_SHOWN).map(code)],
      ["Cards from the shuffle, in order", element("div", "shuffled", faces(drawn))],
      `${recorded}` !== `${drawn}` && ["Cards in the record", faces(recorded, drawn)],
      dealt.length && ["Already out of the shoe", code(dealt.join(" "))],
      ["Rules", code(Object.entries(rulesOf(record)).map((rule) => rule.join(": ")).join(", "))],
    ])), { open: `${recorded}` !== `${drawn}` }),
  );
}

let latest = 0;

/** Check some files or some text, unless something newer is given meanwhile. */
async function show(files, text = "") {
  const mine = ++latest;
  // The page shows this input alone. Its chooser is emptied, or would not report the same file again.
  document.getElementById("file").value = "";
  document.getElementById("chosen").textContent = files.map((file) => file.name).join(", ");
  document.getElementById("pasted").value = text;
  const say = (words) => { if (mine === latest) document.getElementById("summary").textContent = words; };
  const list = document.getElementById("rounds");
  list.replaceChildren();
  say("Reading…");
  try {
    need(crypto.subtle, "This browser offers WebCrypto only to a saved file or an https page.");
    const entries = files.length ? await entriesInFiles(files) : entriesIn(text);
    need(entries.length, "There are no records to check.");
    const verdicts = await checkAll(entries, async (done) => {
      if (done % 500 < 499) return;
      need(mine === latest, "It was replaced.");
      say(`Checking round ${done + 1} of ${entries.length}…`);
      await new Promise((resume) => setTimeout(resume));  // lets the browser draw
    });
    if (mine !== latest) return;
    const failures = verdicts.filter((verdict) => verdict.findings.length);
    const sound = verdicts.filter((verdict) => !verdict.findings.length);
    const shown = [...failures, ...sound.slice(-MOST_SHOWN)].slice(0, MOST_SHOWN);
    list.replaceChildren(...shown.map(describe));
    const more = shown.length < verdicts.length ? ` Only ${MOST_SHOWN} are shown, failures first.` : "";
    say(`Rounds checked: ${verdicts.length}. Failed: ${failures.length}.${more}`);
  } catch (error) {
    say(error instanceof Fault ? error.message : `This could not be checked: ${error.message}`);
  }
}

document.getElementById("file").addEventListener("change", (event) => show([...event.target.files]));
document.getElementById("pasted").addEventListener("input", (event) => show([], event.target.value));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  const files = [...event.dataTransfer.files];
  show(files, files.length ? "" : event.dataTransfer.getData("text"));
});
