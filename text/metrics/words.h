#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

// How the official scorers cut a text.
namespace kgtrain {

using Words = std::vector<std::string>;

bool is_ascii_punctuation(char character);

// As mteval-v13a does, for BLEU.
Words mteval_words(std::string_view text);

// For chrF++: one punctuation mark is split off a word, from its end or else its start.
Words chrf_words(std::string_view text);

// The Penn Treebank's conventions, as in NLTK's word_tokenize. Rules find the ends of sentences, where NLTK
// has a trained model.
Words treebank_words(std::string_view text);

// As spaCy's English tokenizer does, for CommonGen.
Words spacy_words(std::string_view text);

using WordSplitter = Words (*)(std::string_view);

// How often each run of `order` words occurs.
using Ngrams = std::map<std::string, int>;
Ngrams count_ngrams(const Words& words, std::size_t order);
int total(const Ngrams& ngrams);
// Each n-gram counts at most as often as `limits` has it.
int clipped_matches(const Ngrams& ngrams, const Ngrams& limits);

}  // namespace kgtrain
