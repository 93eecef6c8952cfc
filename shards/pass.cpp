#include "shards/pass.h"

#include <c10/core/GradMode.h>

#include "cluster/activity.h"
#include "kernels/ops/linear.h"
#include "shards/parameter_store.h"

namespace kgtrain {
namespace {

Activity computing(const Block* block) {
  return {block != nullptr ? block->name().c_str() : "between blocks", Activity::Kind::kCompute};
}

bool is_trainable(const Block* block) { return block != nullptr && block->trainable(); }

}  // namespace

Pass::Pass(ParameterStore& store, Mode mode, bool idle) : store_(store), mode_(mode), idle_(idle) {
  Block* adapters = store.adapters();
  if (adapters == nullptr) return;
  store.gather(*adapters, nullptr);
  // As the first visit, they take backward through all the others, and are reduced after them.
  if (mode != Mode::kInference) visits_.push_back({.block = adapters});
}

Tensor Pass::visit(Block& block, const Body& body) {
  return run({.block = &block, .backward_needs_values = true}, body);
}

Tensor Pass::compute(const Body& body) { return run({}, body); }

Tensor Pass::look_up(Block& block, const Weight& table, const Tensor& ids) {
  return run({.block = &block}, [&] { return kgtrain::look_up(table, ids); });
}

Tensor Pass::run(Visit visit, const Body& body) {
  const Activity activity = computing(visit.block);
  // Backward ends at the first trainable block, so the visits before it keep nothing.
  const bool in_backward = mode_ != Mode::kInference && (is_trainable(visit.block) || !visits_.empty());
  const bool again = mode_ == Mode::kRecomputing && visit.backward_needs_values;
  if (visit.block != nullptr) store_.gather(*visit.block, store_.following(*visit.block));
  if (!idle_) {
    const c10::AutoGradMode recording(in_backward && !again);
    visit.output = body();
  }
  if (visit.block != nullptr) store_.release(*visit.block);
  if (!in_backward) return visit.output;
  if (!idle_) visit.result = visit.output.variable_data().requires_grad_();
  if (again) visit.body = body;
  return visits_.emplace_back(std::move(visit)).result;
}

Tensor Pass::finish(Block& block, const Body& body) {
  if (mode_ == Mode::kInference) return visit(block, body);
  const Activity backward("backward", Activity::Kind::kCompute);
  Tensor loss;
  {
    const Activity activity = computing(&block);
    store_.gather(block, next_needed_in_backward());
    if (block.trainable()) store_.open_gradients(block);
    if (store_.adapters() != nullptr) store_.open_gradients(*store_.adapters());
    if (!idle_) {
      loss = body();
      loss.backward();
      loss = loss.detach();
    }
    leave_in_backward(block);
  }
  while (!visits_.empty()) backward_through_last();
  return loss;
}

const Block* Pass::next_needed_in_backward() const {
  const auto next = std::ranges::find(visits_.rbegin(), visits_.rend(), true, &Visit::backward_needs_values);
  return next != visits_.rend() ? next->block : nullptr;
}

void Pass::backward_through_last() {
  Visit visit = std::move(visits_.back());
  visits_.pop_back();
  const Activity activity = computing(visit.block);
  if (visit.backward_needs_values) store_.gather(*visit.block, next_needed_in_backward());
  if (is_trainable(visit.block)) store_.open_gradients(*visit.block);
  if (visit.result.defined() && visit.result.grad().defined()) {
    const Tensor output = visit.body ? visit.body() : visit.output;
    if (output.requires_grad()) output.backward(visit.result.grad());
    visit.result.mutable_grad().reset();  // The model may still hold the result.
  }
  if (visit.block != nullptr) leave_in_backward(*visit.block);
}

void Pass::leave_in_backward(Block& block) {
  store_.release(block);
  // Tied embeddings are visited twice; their gradients wait for the second time.
  if (block.trainable() && std::ranges::find(visits_, &block, &Visit::block) == visits_.end())
    store_.close_gradients(block);
}

}  // namespace kgtrain
