#include "trainer/seq2seq/sampling.h"

#include "inference/one_line.h"
#include "text/tokenizers/escapes.h"

namespace kgtrain {
namespace {

// The tokenizer writes nothing for a mask.
std::string concepts_of(const Example& example, const Tokenizer& tokenizer) {
  if (example.concepts.empty()) return as_one_line(unescaped(tokenizer.decode(example.source)));
  std::string text;
  for (const ConceptMention& mention : example.concepts) {
    const std::string word = unescaped(
        tokenizer.decode(std::span(example.source).subspan(mention.tokens.begin, mention.tokens.length)));
    const std::size_t start = word.find_first_not_of(' ');
    text += (text.empty() ? "" : " ") + (start == std::string::npos ? "<mask>" : word.substr(start));
  }
  return text;
}

}  // namespace

std::vector<Sample> Sampler::operator()(std::int64_t count) const {
  count = std::min(count, examples.count);
  std::vector<Example> inputs;
  std::vector<Sample> samples;
  std::int64_t limit = 0;
  for (std::int64_t i = 0; i < count; ++i) {
    const std::int64_t index = i * examples.count / count;
    Example& example = inputs.emplace_back(examples.at(index, RandomKey(index)));
    samples.push_back(
        {.input = examples.input_text ? examples.input_text(index) : concepts_of(example, tokenizer),
         .reference = unescaped(tokenizer.decode(example.target))});
    // An untrained model may never end its text.
    limit = std::max(limit, 2 * std::ssize(example.target));
    example.target.clear();
  }
  const std::vector<Hypotheses> outputs =
      search_over_ranks(loaded, inputs, {.max_tokens = limit}, {count, count});
  for (std::int64_t i = 0; i < count; ++i)
    samples[i].output = unescaped(tokenizer.decode(outputs[i].front().tokens));
  return samples;
}

}  // namespace kgtrain
