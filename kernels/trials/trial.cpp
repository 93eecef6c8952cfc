#include "kernels/trials/trial.h"

#include <cmath>

#include "kernels/dispatch.h"

namespace kgtrain {

Tensor Trial::random_on_host(const Shape& shape, double deviation) {
  const Parameter numbers{std::to_string(draws_++), shape, Initial::normal(deviation)};
  const Tensor values = empty_tensor(shape);
  numbers.initialise(RandomKey(1), 0, elements<float>(values));
  return values.to(at::kBFloat16).to(at::kFloat);
}

// Operands are made on the host, since a GPU loads the code of each ATen operator at its first use.
Tensor Trial::random(const Shape& shape, double deviation) {
  return random_on_host(shape, deviation).to(device());
}

Tensor Trial::indices(const Shape& shape, std::int64_t bound) {
  return random_on_host(shape, 300).abs().to(at::kLong).remainder(bound).to(device());
}

Tensor Trial::input(const Shape& shape) {
  return inputs_.emplace_back(random_on_host(shape, 1).to(options_).requires_grad_());
}

Tensor Trial::fp32_input(const Shape& shape) { return inputs_.emplace_back(random(shape).requires_grad_()); }

void Trial::fill(Block& block, double deviation) {
  const Tensor values = random_on_host({block.padded_size()}, deviation);
  values.slice(0, block.size()).zero_();
  block.values = values.to(options_);
  block.gradients = random({block.padded_size()}, 0.01);  // Not zero: operators must add to it.
}

Weight Trial::weight(const Shape& shape, double deviation) {
  Weight added = blocks_.emplace_back("trial").add({.shape = shape});
  fill(blocks_.back(), deviation);
  return added;
}

Weight Trial::vocabulary(const Shape& shape, double deviation) {
  Weight added = blocks_.emplace_back("trial").add_vocabulary({.shape = shape});
  fill(blocks_.back(), deviation);
  return added;
}

Packing Trial::rows(const std::vector<std::int64_t>& lengths) const {
  std::vector<RandomKey> keys;
  keys.reserve(lengths.size());
  for (std::int64_t example = 0; example < std::ssize(lengths); ++example)
    keys.push_back(RandomKey(2).with(example));
  return Packing::dense(lengths, device(), keys);
}

Tensor Trial::probe(const Tensor& output) {
  return keep(output).to(at::kFloat).mul(random(output.sizes().vec())).sum();
}

Tensors Trial::results() const {
  Tensors all = results_;
  for (const Tensor& input : inputs_) all.push_back(input.grad());
  for (const Block& block : blocks_) all.push_back(block.gradients);
  return all;
}

double error_of(const std::function<void(Trial&)>& work, const at::TensorOptions& options) {
  Trial actual(options);
  work(actual);
  const PlainOperators plain;
  Trial reference(at::kFloat);
  work(reference);

  const Tensors results = actual.results();
  const Tensors expected = reference.results();
  double largest = 0;
  for (std::size_t i = 0; i < results.size(); ++i) {
    TORCH_CHECK(results[i].sizes() == expected[i].sizes(), "a result has the shape ", results[i].sizes(),
                ", not ", expected[i].sizes());
    if (results[i].numel() == 0) continue;
    const auto difference =
        results[i].detach().cpu().to(at::kFloat).sub(expected[i]).abs().max().item<double>();
    if (std::isnan(difference)) return difference;
    const auto size = expected[i].abs().max().item<double>();
    largest = std::max(largest, size > 0 ? difference / size : difference);
  }
  return largest;
}

}  // namespace kgtrain
