// The game: rules, cards and a round's moves and payouts. It mirrors the Python package blackjack,
// and a test holds the two to the same verdicts. Amounts are whole cents.
"use strict";
const RANKS = [..."A23456789TJQK"];
const DECK = [..."SHDC"].flatMap((suit) => RANKS.map((rank) => rank + suit));
const CHIP = 100;
const MAX_SEATS = 7;
const MAX_BET_CHIPS = 1e12;
const INSURANCE_ANSWERS = ["insure", "decline"];
const ACTIONS = ["hit", "stand", "double", "split", "surrender", ...INSURANCE_ANSWERS];

const CLASSIC = {
  decks: 6, dealer_hits_soft_17: false, blackjack_pays: "3:2", late_surrender: true,
  surrender_after_split: true, double_after_split: true, max_hands: 2, max_hands_aces: 2,
  split_aces: "free", ties_lose: false, face_down: false, penetration: 0,
};
const NO_SURRENDER = { late_surrender: false, surrender_after_split: false };
const PRESETS = {
  classic: CLASSIC,
  casino: { ...CLASSIC, ...NO_SURRENDER, split_aces: "one_card", face_down: true },
  vegas: { ...CLASSIC, surrender_after_split: false, max_hands: 4, split_aces: "one_card", penetration: 0.75 },
  "single-deck": {
    ...CLASSIC, ...NO_SURRENDER, decks: 1, dealer_hits_soft_17: true, blackjack_pays: "6:5",
    double_after_split: false, split_aces: "one_card",
  },
};

/** Something wrong with a record or a file, as opposed to a bug in this page. */
class Fault extends Error {}

function need(condition, complaint) {
  if (!condition) throw new Fault(complaint);
}

const points = (card) => Math.min(RANKS.indexOf(card[0]) + 1, 10);
const isAce = (card) => card[0] === "A";
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const isSoft = (cards) => cards.some(isAce) && sum(cards.map(points)) <= 11;
const total = (cards) => sum(cards.map(points)) + (isSoft(cards) ? 10 : 0);
const isNatural = (cards) => cards.length === 2 && total(cards) === 21;

class Hand {
  stood = false;
  doubled = false;
  surrendered = false;

  constructor(cards, bet, split = false) {
    Object.assign(this, { cards, bet, split });
  }

  get natural() { return !this.split && isNatural(this.cards); }
  get splitAce() { return this.split && isAce(this.cards[0]); }
  get finished() { return this.stood || this.doubled || this.surrendered || total(this.cards) >= 21; }

  /** The outcome, if after the peek nothing that the dealer draws can change it. */
  get earlyOutcome() {
    if (this.surrendered) return "surrender";
    if (total(this.cards) > 21) return "bust";
    return this.natural ? "blackjack" : null;
  }

  outcome(dealer, rules) {
    if (isNatural(dealer)) return this.natural ? "push" : "lose";
    if (this.earlyOutcome) return this.earlyOutcome;
    const [ours, theirs] = [total(this.cards), total(dealer)];
    if (theirs > 21 || ours > theirs) return "win";
    return ours === theirs && !rules.ties_lose ? "push" : "lose";
  }

  net(outcome, rules) {
    const [wins, forEach] = rules.blackjack_pays.split(":").map(Number);
    const bet = this.bet;
    return { blackjack: bet * wins / forEach, win: bet, push: 0, surrender: -bet / 2, lose: -bet, bust: -bet }[outcome];
  }
}

class Seat {
  insured = null;  // until the player is asked, and answers
  moves = [];

  constructor(bet, cards) {
    this.bet = bet;
    this.hands = [new Hand(cards, bet)];
  }

  /** The hand that is to be played next, if there is one. */
  get hand() { return this.hands.find((hand) => !hand.finished); }
}

/**
 * One round, dealt from a list of cards. Its phase goes from "insurance" to "turns" to "over".
 * Seats play in turns or, `together`, all at once.
 */
class Round {
  phase = "insurance";
  drawn = [];

  constructor(rules, bets, cards, together) {
    Object.assign(this, { rules, cards, together });
    const count = bets.length;
    const dealt = Array.from({ length: 2 * count + 2 }, () => this.draw());
    this.seats = bets.map((bet, n) => new Seat(bet * CHIP, [dealt[n], dealt[count + 1 + n]]));
    this.dealer = [dealt[count], dealt[2 * count + 1]];
    if (!isAce(this.dealer[0])) this.peek();
  }

  get over() { return this.phase === "over"; }

  /** The seats that owe a decision. This alone says whose turn it is. */
  get waitingFor() {
    if (this.phase === "insurance") return this.seats.filter((seat) => seat.insured === null);
    return this.over ? [] : this.seats.filter((seat) => seat.hand).slice(0, this.together ? MAX_SEATS : 1);
  }

  /** Why a seat may not make this decision, or null if it may. The round is not over. */
  objection(seat, action) {
    const answer = INSURANCE_ANSWERS.includes(action);
    if (this.phase === "insurance") {
      if (!answer) return "insurance has to be answered first";
      return seat.insured === null ? null : "that seat has already answered";
    }
    if (answer) return "insurance is not on offer";
    const { rules } = this;
    const { hand } = seat;
    if (!hand) return "that seat has finished its hands";
    const notOnAces = "the rules do not allow that on split aces";
    if (action === "stand") return null;
    if (action === "hit") return hand.splitAce && rules.split_aces === "one_card" ? notOnAces : null;
    if (action === "surrender" && !rules.late_surrender) return "the rules have no surrender";
    if (hand.cards.length !== 2) return "that needs a hand of two cards";
    if (action === "split") {
      if (points(hand.cards[0]) !== points(hand.cards[1])) return "the two cards are not of equal value";
      const most = isAce(hand.cards[0]) ? rules.max_hands_aces : rules.max_hands;
      return seat.hands.length >= most ? "the rules allow no more hands" : null;
    }
    if (hand.splitAce && rules.split_aces !== "free") return notOnAces;
    const afterSplit = action === "double" ? rules.double_after_split : rules.surrender_after_split;
    return hand.split && !afterSplit ? "the rules do not allow that after a split" : null;
  }

  /** Make a decision to which there is no objection, and run on to the next. */
  play(seat, action) {
    seat.moves.push(action);
    if (this.phase === "insurance") {
      seat.insured = action === "insure";
      if (!this.waitingFor.length) this.peek();
      return;
    }
    const { hand } = seat;
    if (action === "hit" || action === "double") hand.cards.push(this.draw());
    if (action === "double") Object.assign(hand, { bet: 2 * hand.bet, doubled: true });
    if (action === "stand") hand.stood = true;
    if (action === "surrender") hand.surrendered = true;
    if (action === "split") {
      const halves = hand.cards.map((card) => new Hand([card], hand.bet, true));
      seat.hands.splice(seat.hands.indexOf(hand), 1, ...halves);
    }
    this.runOn(seat);
    if (!this.waitingFor.length) this.playDealer();
  }

  outcome(hand) {
    if (this.over) return hand.outcome(this.dealer, this.rules);
    return this.phase === "turns" ? hand.earlyOutcome : null;
  }

  /** A seat's result, insurance included, or null while something could still change it. */
  net(seat) {
    if (!seat.hands.every((hand) => this.outcome(hand))) return null;
    const insurance = seat.insured ? seat.bet / 2 * (isNatural(this.dealer) ? 2 : -1) : 0;
    return insurance + sum(seat.hands.map((hand) => hand.net(this.outcome(hand), this.rules)));
  }

  draw() {
    need(this.drawn.length < this.cards.length, "too few cards: the round needs at least one more");
    this.drawn.push(this.cards[this.drawn.length]);
    return this.drawn.at(-1);
  }

  peek() {
    this.phase = isNatural(this.dealer) ? "over" : "turns";
    if (!this.over && !this.waitingFor.length) this.playDealer();
  }

  /** Do all that a move sets off in its seat: a split hand's second card, and a split ace's end. */
  runOn(seat) {
    for (let hand; (hand = seat.hand);) {
      if (hand.cards.length === 1) hand.cards.push(this.draw());
      else if (this.objection(seat, "hit") && this.objection(seat, "split")) hand.stood = true;
      else return;
    }
  }

  playDealer() {
    const { dealer, rules } = this;
    const standing = this.seats.some((seat) => seat.hands.some((hand) => !hand.earlyOutcome));
    const draws = () => total(dealer) < 17 || (total(dealer) === 17 && isSoft(dealer) && rules.dealer_hits_soft_17);
    while (standing && draws()) dealer.push(this.draw());
    this.phase = "over";
  }
}
