#include "inference/csqa/question_concepts.h"

#include <fmt/format.h>

#include <algorithm>

#include "kg_partition/terms.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

constexpr std::size_t kFromTheQuestion = 4;
constexpr std::size_t kShortestWord = 3;

// The first two lines are the CommonGen authors'. The rest are function words that WordNet would take for
// nouns or verbs ("has", "there", "while").
bool is_stop_word(const std::string& word) {
  static const std::vector<std::string_view> words = split_words(
      "would someone something man woman boy girl can how go take may "
      "want have get people person "
      "above are back become being besides does doing don done down enough even few first five four front "
      "full has had haven here his inside its last least like make might mine more much must name near next "
      "nobody none nothing now off one out outside over part same seem side six somebody somewhere still "
      "then there this three top two use was well were while who whole why will won");
  return std::ranges::find(words, word) != words.end();
}

// The lemma of a word that is likely a noun or a verb, or else nothing. A lexicon does not see the sentence,
// so a word that can be an adjective counts only if it is inflected, or can be a verb and not an adverb.
std::string noun_or_verb(const std::string& word, const Lexicon& lexicon) {
  const Tags tags = lexicon.tags(word);
  const bool listed = (tags & (kNoun | kVerb)) != 0;
  // "Boss", "seed" and "bed" only look inflected.
  if (!listed || !(word.ends_with("ss") || word.ends_with("eed"))) {
    for (const std::string& lemma : lexicon.lemmas(word)) {
      if (!listed || lemma.size() >= kShortestWord) return lemma;
    }
  }
  const bool adjective = (tags & kAdjective) != 0 && ((tags & kAdverb) != 0 || (tags & kVerb) == 0);
  return listed && !adjective ? word : "";
}

void add_once(std::vector<std::string>& concepts, const std::string& word) {
  if (!word.empty() && std::ranges::count(concepts, word) == 0) concepts.push_back(word);
}

std::vector<std::string> first_lemmas(const std::string& stem, const Lexicon& lexicon) {
  std::vector<std::string> lemmas;
  for (const std::string& word : letter_runs(stem)) {
    // A capital marks a name, or a question word.
    if (word.size() < kShortestWord || !characters(word).front().is_lower() || is_stop_word(word)) continue;
    const std::string lemma = noun_or_verb(word, lexicon);
    if (lemma.size() >= kShortestWord && !is_stop_word(lemma)) add_once(lemmas, lemma);
    if (lemmas.size() == kFromTheQuestion) break;
  }
  return lemmas;
}

}  // namespace

std::vector<ConceptSet> question_concepts(const std::vector<Question>& questions, const Lexicon& lexicon) {
  std::vector<ConceptSet> sets;
  for (const Question& question : questions) {
    std::vector<std::string> shared;
    add_once(shared, term_of(question.topic));
    for (const std::string& lemma : first_lemmas(question.stem, lexicon)) add_once(shared, lemma);
    for (const Question::Choice& choice : question.choices) {
      ConceptSet& set = sets.emplace_back(ConceptSet{.concepts = shared, .origin = question.origin});
      for (const std::string_view word : split_words(choice.text)) {
        add_once(set.concepts, lower_case(word));
        if (std::ssize(set.concepts) <= kMaxConceptsInSet) continue;
        throw InputError(
            {question.origin,
             fmt::format("choice {} gives more than {} concepts", choice.label, kMaxConceptsInSet),
             "shorten it"});
      }
      set.tags.resize(set.concepts.size());
    }
  }
  return sets;
}

}  // namespace kgtrain
