#include "inference/csqa/answering.h"

#include <fmt/format.h>

#include <cmath>

#include "cluster/collectives/over_ranks.h"
#include "kernels/exact.h"
#include "shards/parameter_store.h"

namespace kgtrain {

std::vector<ChoiceExample> encode_questions(const std::vector<Question>& questions,
                                            const std::vector<std::string>& contexts,
                                            const Tokenizer& tokenizer, const Architecture& model) {
  std::vector<ChoiceExample> examples;
  auto context = contexts.begin();
  for (const Question& question : questions) {
    ChoiceExample& example = examples.emplace_back(ChoiceExample{.answer = question.answer});
    const TokenIds stem = tokenizer.encode("Q: " + question.stem);
    for (const Question::Choice& choice : question.choices) {
      TokenIds& tokens = example.choices.emplace_back(1, *model.start_token);
      const auto add_part = [&](const TokenIds& part) {
        tokens.insert(tokens.end(), part.begin(), part.end());
        tokens.push_back(model.end_token);
      };
      if (!contexts.empty()) add_part(tokenizer.encode("G: " + *context++));
      add_part(stem);
      add_part(tokenizer.encode("C: " + choice.text));
      if (std::ssize(tokens) <= *model.positions) continue;
      throw InputError(
          {question.origin,
           fmt::format("with choice {}{}, the question comes to {} tokens, and the model takes at most {}",
                       choice.label, contexts.empty() ? "" : " and its context", tokens.size(),
                       *model.positions),
           "shorten it"});
    }
  }
  return examples;
}

std::int64_t Answer::chosen() const { return std::ranges::max_element(scores) - scores.begin(); }

double Answer::cross_entropy(std::int64_t right) const {
  const double best = scores[chosen()];
  double sum = 0;
  for (const float score : scores) sum += std::exp(score - best);
  return std::log(sum) + best - scores[right];
}

std::vector<Answer> answer_questions(Group& world, RobertaForMultipleChoice& model, ParameterStore& store,
                                     const std::vector<ChoiceExample>& questions, std::int64_t batch_tokens) {
  std::int64_t tokens = 1;
  for (const ChoiceExample& question : questions) tokens += question.tokens();
  const std::int64_t together = 1 + std::min(batch_tokens, tokens) * std::ssize(questions) / tokens;
  const auto score_bits = [&](const Indices& batch) {
    std::vector<const ChoiceExample*> own;
    own.reserve(batch.size());
    for (const std::int64_t index : batch) own.push_back(&questions[index]);
    Pass pass(store, Pass::Mode::kInference, own.empty());
    const Tensor scores = model.scores(pass, own, store.device());
    std::vector<Indices> results;
    if (own.empty()) return results;
    const std::vector<float> values = to_vector<float>(scores);
    auto next = values.begin();
    for (const ChoiceExample* question : own) {
      for (std::int64_t& bits : results.emplace_back(question->choices.size())) bits = score_to_bits(*next++);
    }
    return results;
  };
  std::vector<Answer> answers;
  for (const Indices& result :
       map_over_ranks(world, "answering", std::ssize(questions), inputs_together(together), score_bits)) {
    Answer& answer = answers.emplace_back();
    for (const std::int64_t bits : result) answer.scores.push_back(score_from_bits(bits));
  }
  return answers;
}

}  // namespace kgtrain
