#include "inference/describe/sentence_facts.h"

#include <algorithm>

#include "text/corpus/segments.h"
#include "text/triples/invented.h"
#include "text/triples/mentions.h"

namespace kgtrain {
namespace {

// The full stop of "Alan B. Miller Hall" ends no sentence.
std::vector<std::string_view> sentences_with_whole_names(std::string_view text, const Triples& facts) {
  const std::vector<std::string> entities = entities_of(facts);
  std::vector<std::string_view> sentences;
  for (const std::string_view next : sentences_of(text)) {
    const auto spans_the_break = [&](const std::string& entity) {
      const std::string label = labels_of(entity).back();
      const std::size_t boundary = next.begin() - text.begin();
      return text.find(label, boundary - std::min(boundary, label.size() - 1)) < boundary;
    };
    if (!sentences.empty() && std::ranges::any_of(entities, spans_the_break)) {
      sentences.back() = {sentences.back().begin(), next.end()};
    } else {
      sentences.push_back(next);
    }
  }
  if (sentences.empty()) sentences.push_back(text);
  return sentences;
}

}  // namespace

std::vector<TiedSentence> tie_sentences(const std::string& text, const Triples& facts) {
  std::vector<TiedSentence> sentences;
  for (const std::string_view sentence : sentences_with_whole_names(text, facts))
    sentences.push_back({.text = std::string(sentence), .invented = invented_values(sentence, facts)});
  for (const Triple& fact : facts) {
    // An end that few facts share says more, since a pronoun may stand for the other.
    const auto evidence = [&](const TiedSentence& sentence) {
      double sum = 0;
      for (const std::string& end : {fact.subject, fact.object}) {
        const auto has_end = [&](const Triple& other) { return other.subject == end || other.object == end; };
        if (names_entity(sentence.text, end)) sum += 1.0 / std::ranges::count_if(facts, has_end);
      }
      return sum;
    };
    std::ranges::max_element(sentences, {}, evidence)->facts.push_back(fact);
  }
  std::vector<std::string> missing = missing_entities(text, facts);
  for (TiedSentence& sentence : sentences) {
    for (const std::string& entity : entities_of(sentence.facts)) {
      if (std::erase(missing, entity) > 0) sentence.missing.push_back(entity);
    }
  }
  return sentences;
}

}  // namespace kgtrain
