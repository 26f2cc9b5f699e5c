import { bagOfWords, vocabulary } from "../learn/words.mjs";

export const operations = {
  bag_of_words: ({ texts }) => texts.map(bagOfWords),
  vocabulary: ({ bags, weights }) => vocabulary(bags, weights),
};
