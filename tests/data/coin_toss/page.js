import { GAMES } from "/static/js/games.js";
import { heading } from "/static/js/parts.js";

GAMES["coin-toss"] = {
  title: "Coin toss",
  emblem: "moon",
  progress: (round) => `Toss ${round.number} of ${round.of}`,
  stage: (view) => heading(`${view.about} tosses`),
  hand: () => null,
  part: () => null,
  reasons: { matched: ["tick", "Heads"] },
  pastRound: (round, number) => heading(`Toss ${number}`),
  feat: "Most heads",
};
