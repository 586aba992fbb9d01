import type { Account } from "../../../build/page/smolab";
import { dark } from "../../state";

/** A quantity of one point, as src/explain/equation.rs writes it: its letter, number, any star, and any word above. */
const OWN_SYMBOL = /(?:\\alpha|\b[Eyfb])_\{(\d+)\}(?:\^\{(\*?)(?:\\mathrm\{\w+\})?\})?/g;

/** The account, with the symbols of its points i and j in the colours that they have in the figures. */
export function inPairColours(account: Account): Account {
  // The colours are read from the page, which has them by the theme.
  dark.value;
  const style = getComputedStyle(document.documentElement);
  const colours = ["--pair-i", "--pair-j"].map((name) => style.getPropertyValue(name).trim());
  // A step begins with the errors of i and of j.
  const pair = (account.passages[0]?.formulas ?? []).flatMap(({ name }) => [...name.matchAll(OWN_SYMBOL)]);
  const paint = (source: string): string =>
    source.replace(OWN_SYMBOL, (symbol, point: string, star = "") => {
      // In regression the pair can be one point's two variables, which only the star tells apart.
      const isOnePoint = pair[0]?.[1] === pair[1]?.[1];
      const side = pair.findIndex((own) => own[1] === point && (!isOnePoint || (own[2] ?? "") === star));
      return side < 0 ? symbol : `\\textcolor{${colours[side]}}{${symbol}}`;
    });
  const passages = account.passages.map((passage) => ({
    ...passage,
    formulas: passage.formulas.map((each) => ({ ...each, name: paint(each.name), symbolic: paint(each.symbolic) })),
  }));
  return { ...account, passages };
}
