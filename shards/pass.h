#pragma once

#include <functional>
#include <vector>

#include "kernels/block.h"

namespace kgtrain {

class ParameterStore;

// One run of a model over a micro-batch. The model announces each visit to a block here, which is all that
// it takes to gather and release weights, reduce gradients and recompute activations.
//
// A body computes with its block's weights and with the results of earlier visits; do no arithmetic on those
// results outside a body. It may run again during backward, so it captures tensors by value.
class Pass {
 public:
  using Body = std::function<Tensor()>;

  enum class Mode {
    kInference,
    kTraining,
    kRecomputing,  // Activation checkpointing: it keeps only each visit's result, and runs the body again.
  };

  // An idle pass is for a rank with no examples: it joins the collectives, runs no body and returns
  // undefined tensors.
  Pass(ParameterStore& store, Mode mode, bool idle);

  Tensor visit(Block& block, const Body& body);
  // For arithmetic that needs no weights.
  Tensor compute(const Body& body);
  // The rows `ids` [count] of a table, as [count, width]. Backward then has no need to gather the table.
  Tensor look_up(Block& block, const Weight& table, const Tensor& ids);

  // The last visit, whose body returns the loss, a scalar. In training, this runs backward through all
  // visits.
  Tensor finish(Block& block, const Body& body);

 private:
  struct Visit {
    Block* block = nullptr;
    bool backward_needs_values = false;
    Body body;      // Kept if it is to run again.
    Tensor output;  // Else this, with its graph.
    Tensor result;  // The same values as a leaf, where later visits leave their gradient.
  };

  Tensor run(Visit visit, const Body& body);
  const Block* next_needed_in_backward() const;
  void backward_through_last();
  void leave_in_backward(Block& block);

  ParameterStore& store_;
  Mode mode_;
  bool idle_;
  std::vector<Visit> visits_;
};

}  // namespace kgtrain
