#include "kg_partition/embedding/link_prediction.h"

#include <algorithm>
#include <limits>

#include "kernels/embedding/translation.h"

namespace kgtrain {
namespace {

constexpr std::int64_t kDistancesAtOnce = std::int64_t{1} << 22;
constexpr std::int64_t kFewestQueriesAtOnce = 16;
constexpr std::int64_t kMostQueriesAtOnce = 2048;

// Asks for the tail of (given, relation, ?), or the head of (?, relation, given).
struct LinkQuery {
  NodeId given = kNoNode;
  std::int32_t relation = 0;
  bool asks_tail = false;
  auto operator<=>(const LinkQuery&) const = default;
};

struct Task {
  LinkQuery query;
  NodeId answer = kNoNode;
};

std::vector<Task> tasks_of(const std::vector<Fact>& facts) {
  std::vector<Task> tasks;
  for (const auto& [head, relation, tail] : facts)
    tasks.insert(tasks.end(), {{{head, relation, true}, tail}, {{tail, relation, false}, head}});
  return tasks;
}

class Ranker {
 public:
  Ranker(const TranseData& data, const Transe& model, const std::vector<Task>& tasks)
      : rows_(data.entities()),
        model_(model),
        targets_(model.normalised(model.entities().own_rows())),
        translations_(model.normalised(concatenate({model.relations(), model.relations().neg()}))) {
    const GraphShard& graph = data.graph();
    for (const Task& task : tasks) own_answers_[task.query];
    const auto note = [&](const Task& known) {
      const auto asked = own_answers_.find(known.query);
      if (asked != own_answers_.end()) asked->second.push_back(rows_.row(known.answer) - rows_.first_row());
    };
    for (const NodeId node : rows_.own_nodes()) {
      for (const Edge& edge : graph.edges(node)) note({{edge.other, edge.relation, edge.incoming}, node});
    }
    for (const std::vector<Fact>* facts : {&graph.aside().loops, &graph.aside().valid, &graph.aside().test}) {
      for (const Task& known : tasks_of(*facts)) {
        if (graph.owns(known.answer) && rows_.row(known.answer) >= 0) note(known);
      }
    }
  }

  // For each task, how many of this rank's wrong answers are at least as near as the right one. Collective.
  Tensor count_own_rivals(std::span<const Task> tasks) const {
    std::vector<std::int64_t> given, answers, translations, known;
    for (const auto& [query, answer] : tasks) {
      for (const std::int64_t row : own_answers_.at(query))
        known.push_back(std::ssize(given) * targets_.size(0) + row);
      given.push_back(rows_.row(query.given));
      answers.push_back(rows_.row(answer));
      translations.push_back(query.relation + (query.asks_tail ? 0 : translations_.size(0) / 2));
    }
    const Norm norm = model_.settings().rule.norm;
    const Tensor predictions =
        look_up(given).add_(translations_.index_select(0, to_tensor(translations, translations_.device())));
    const Tensor limits = row_norms(predictions.sub(look_up(answers)), norm);
    const Tensor distances = pairwise_distances(predictions, targets_, norm);
    distances.view({-1}).index_fill_(0, to_tensor(known, predictions.device()),
                                     std::numeric_limits<float>::infinity());
    // A distance that is not a number, or rounds the other way than its equal, must not flatter the score.
    return distances.gt(limits.mul_(1 + 1e-6)).sum(1).neg_().add_(targets_.size(0));
  }

 private:
  Tensor look_up(const std::vector<std::int64_t>& rows) const {
    return model_.normalised(model_.entities().look_up(rows));
  }

  const EntityRows& rows_;
  const Transe& model_;
  Tensor targets_;
  Tensor translations_;  // [2 * relations, width]: the relations, and then their negations.
  std::map<LinkQuery, std::vector<std::int64_t>> own_answers_;  // Rows, counted from this rank's first.
};

}  // namespace

std::map<std::string, double> score_link_prediction(const TranseData& data, const Transe& model,
                                                    const std::vector<Fact>& facts) {
  if (facts.empty()) return {};
  Group& group = data.graph().group();
  const std::vector<Task> tasks = tasks_of(facts);
  const Ranker ranker(data, model, tasks);
  const std::int64_t sharing = model.settings().pieces > 0 ? 1 : group.size();  // Rounding follows the chunk.
  const std::int64_t chunk = std::clamp(kDistancesAtOnce * sharing / model.entities().total_rows(),
                                        kFewestQueriesAtOnce, kMostQueriesAtOnce);
  Tensors counts;
  for (std::int64_t first = 0; first < std::ssize(tasks); first += chunk)
    counts.push_back(
        ranker.count_own_rivals(std::span(tasks).subspan(first, std::min(chunk, std::ssize(tasks) - first))));
  const Tensor rivals = concatenate(counts).cpu();
  group.all_sum(rivals);

  std::map<std::string, double> scores;
  for (const std::int64_t ahead : elements<std::int64_t>(rivals)) {
    scores["mrr"] += 1.0 / static_cast<double>(ahead + 1);
    for (const int top : {1, 3, 10}) scores["hits@" + std::to_string(top)] += ahead < top ? 1 : 0;
  }
  for (auto& [name, sum] : scores) sum /= static_cast<double>(tasks.size());
  return scores;
}

}  // namespace kgtrain
