#include "kg_partition/link_prediction.h"

#include <ATen/TensorOperators.h>

#include <algorithm>
#include <limits>
#include <tuple>

#include "cluster/activity.h"

namespace kgtrain {
namespace {

constexpr std::int64_t kDistancesAtOnce = std::int64_t{1} << 22;

// "Which entity completes this?"
struct Question {
  NodeId given = kNoNode;
  std::int32_t relation = 0;
  bool asks_tail = false;
  auto operator<=>(const Question&) const = default;
};

// For each question, the rows of this rank that answer it, counted from its first.
std::map<Question, std::vector<std::int64_t>> own_answers(const TranseData& data,
                                                          const std::vector<Question>& questions) {
  std::map<Question, std::vector<std::int64_t>> answers;
  for (const Question& question : questions) answers[question];
  const std::vector<NodeId>& nodes = data.entities().own_nodes();
  for (std::int64_t row = 0; row < std::ssize(nodes); ++row) {
    for (const Edge& edge : data.graph().edges(nodes[row])) {
      const auto asked = answers.find({edge.other, edge.relation, edge.incoming});
      if (asked != answers.end()) asked->second.push_back(row);
    }
  }
  return answers;
}

// How many of this rank's wrong answers lie within each question's limit of its aim.
Tensor count_own_rivals(const TranseData& data, const std::vector<Question>& questions, const Tensor& aims,
                        const Tensor& limits, const Tensor& own_rows, Norm norm) {
  const auto answers = own_answers(data, questions);
  const Tensor targets = unit_rows(own_rows);
  const Tensor rivals = zero_tensor({std::ssize(questions)}, aims.options().dtype(at::kLong));
  if (targets.size(0) == 0) return rivals;
  const std::int64_t chunk = std::max<std::int64_t>(1, kDistancesAtOnce / targets.size(0));
  for (std::int64_t first = 0; first < std::ssize(questions); first += chunk) {
    const std::int64_t count = std::min(chunk, std::ssize(questions) - first);
    std::vector<std::int64_t> known;
    for (std::int64_t index = 0; index < count; ++index) {
      for (const std::int64_t row : answers.at(questions[first + index]))
        known.push_back(index * targets.size(0) + row);
    }
    const Tensor distances = distances_to_unit_rows(aims.narrow(0, first, count), targets, norm);
    distances.view({-1}).index_fill_(0, to_tensor(known, aims.device()),
                                     std::numeric_limits<float>::infinity());
    rivals.narrow(0, first, count).copy_(distances.le(limits.narrow(0, first, count)).sum(1));
    note_progress();
  }
  return rivals;
}

}  // namespace

std::map<std::string, double> score_link_prediction(const TranseData& data, const RowTable& entities,
                                                    const Tensor& relations, Norm norm) {
  if (data.held_out().empty()) return {};
  std::vector<Question> questions;
  std::vector<std::int64_t> given_rows, answer_rows, moves;
  for (const Fact& fact : data.held_out()) {
    for (const bool asks_tail : {true, false}) {
      questions.push_back({asks_tail ? fact.head : fact.tail, fact.relation, asks_tail});
      given_rows.push_back(data.entities().row(questions.back().given));
      answer_rows.push_back(data.entities().row(asks_tail ? fact.tail : fact.head));
      moves.push_back(fact.relation + (asks_tail ? 0 : relations.size(0)));
    }
  }
  const Tensor both_ways = unit_rows(concatenate({relations, -relations}));
  const Tensor aims = unit_rows(entities.look_up(given_rows)) +
                      both_ways.index_select(0, to_tensor(moves, relations.device()));
  const Tensor answers = unit_rows(entities.look_up(answer_rows));
  const Tensor limits = distances_to_unit_rows(aims.unsqueeze(1), answers.unsqueeze(1), norm).squeeze(1);
  const Tensor rivals = count_own_rivals(data, questions, aims, limits, entities.own_rows(), norm).cpu();
  data.graph().group().all_sum(rivals);

  std::map<std::string, double> scores;
  for (const std::int64_t ahead : elements<std::int64_t>(rivals)) {
    scores["mrr"] += 1.0 / static_cast<double>(ahead + 1);
    for (const int top : {1, 3, 10}) scores["hits@" + std::to_string(top)] += ahead < top ? 1 : 0;
  }
  for (auto& [name, sum] : scores) sum /= static_cast<double>(questions.size());
  return scores;
}

}  // namespace kgtrain
