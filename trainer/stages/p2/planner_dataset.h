#pragma once

#include <deque>
#include <string>
#include <vector>

#include "models/planner/planner.h"
#include "text/datasets/webnlg.h"
#include "trainer/neural/dataset.h"

namespace kgtrain {

// The annotated orders of enriched WebNLG. An order of n triples gives n examples, one for each choice.
class PlannerDataset final : public Dataset {
 public:
  PlannerDataset(const std::vector<GraphEntry>& entries, at::Device device);

  // The words of the training graphs, sorted.
  const std::vector<std::string>& vocabulary() const { return vocabulary_; }
  Planner& planner() { return *planner_; }
  std::int64_t orders() const { return std::ssize(graphs_); }
  // Texts of two or more triples that are not annotated.
  std::int64_t skipped_texts() const { return skipped_texts_; }

  std::int64_t size() const override { return std::ssize(choices_); }
  ExampleCost cost(std::int64_t example) const override;
  Tensor loss(Pass& pass, const MicroBatch& batch) override;

 private:
  struct Choice {
    PlanningState state;
    std::int64_t next = 0;
  };

  void add_order(const Triples& triples, const std::vector<int>& order);

  std::deque<PlannerGraph> graphs_;
  std::vector<Choice> choices_;
  std::int64_t skipped_texts_ = 0;
  std::vector<std::string> vocabulary_;
  std::unique_ptr<Planner> planner_;
  at::Device device_;
};

}  // namespace kgtrain
