#include "kernels/block.h"

#include <c10/util/accumulate.h>

#include "kernels/autograd.h"
#include "kernels/dispatch.h"
#include "kernels/ops/matmul.h"

namespace kgtrain {

std::int64_t Parameter::size() const { return c10::multiply_integers(shape); }

void Parameter::initialise(RandomKey seed, std::int64_t first, std::span<float> values) const {
  const RandomKey key = seed.with("weights").with(name);
  const auto value_at = [&](std::int64_t index) -> double {
    switch (initial.kind) {
      case Initial::Kind::kNormal:
        return initial.scale * key.normal(index);
      case Initial::Kind::kUniform:
        return initial.scale * (2 * key.uniform(index) - 1);
      case Initial::Kind::kRightIdentity:
        return index % shape[1] == index / shape[1] + shape[1] - shape[0] ? 1 : 0;
      case Initial::Kind::kConstant:
        break;
    }
    return initial.scale;
  };
  for (std::int64_t i = 0; i < std::ssize(values); ++i) values[i] = static_cast<float>(value_at(first + i));
}

std::int64_t Weight::size() const { return *this ? c10::multiply_integers(shape_) : 0; }

bool Weight::trainable() const { return *this && block_->trainable(); }

Tensor Weight::view_of(const Tensor& flat) const {
  TORCH_CHECK(flat.defined(), "a weight of ", block_->name(), " was used outside its block");
  return flat.narrow(0, offset_, size()).view(shape_);
}

Tensor Weight::value() const { return *this ? view_of(block_->values) : Tensor(); }

Tensor Weight::gradient() const {
  if (!trainable()) return {};
  block_->write_zeros(offset_, offset_ + size());
  return view_of(block_->gradients);
}

void Weight::add_product_to_gradient(const Tensor& left, const Tensor& right) const {
  if (left.numel() > 0 && block_->take_unwritten(offset_, offset_ + size())) {
    write_matmul(view_of(block_->gradients), left, right);
  } else {
    add_matmul(gradient(), left, right);
  }
}

Weight Weight::padded() const {
  if (block_->padded_size() == block_->size()) return *this;
  return {*block_, offset_, {padded_vocabulary(shape_[0]), shape_[1]}};
}

Tensor Weight::variable() const {
  Tensor copy = value().to(at::kFloat, /*non_blocking=*/false, /*copy=*/true);
  if (!trainable()) return copy;
  return with_backward({}, copy, [weight = *this](const Tensor& gradient) {
    weight.gradient().add_(gradient);
    return Tensors{};
  });
}

Weight Block::add_stacked(const std::vector<Parameter>& parts) {
  if (adapters_ != nullptr && parts.front().added) return adapters_->add_stacked(parts);
  TORCH_CHECK(padding_ == 0, "a vocabulary needs a block of its own");
  constexpr std::int64_t kAlignment = 64;
  size_ = (size_ + kAlignment - 1) / kAlignment * kAlignment;
  const std::int64_t start = size_;
  Shape shape = parts.front().shape;
  shape.front() = 0;
  for (const Parameter& part : parts) {
    parameters_.emplace_back(part).offset = size_;
    size_ += part.size();
    shape.front() += part.shape.front();
  }
  return {*this, start, shape};
}

Weight Block::add_vocabulary(const Parameter& parameter) {
  TORCH_CHECK(size_ == 0, "a vocabulary needs a block of its own");
  Weight weight = add(parameter);
  padding_ = (padded_vocabulary(parameter.shape[0]) - parameter.shape[0]) * parameter.shape[1];
  return weight;
}

void Block::clear_gradients() {
  if (use_cpu_kernels(gradients)) {
    unwritten_ = {{gradients.numel(), 0}};
  } else {
    gradients.zero_();  // One launch.
  }
}

bool Block::take_unwritten(std::int64_t begin, std::int64_t end) const {
  const auto run = unwritten_.lower_bound(end);
  if (run == unwritten_.end() || run->second > begin) return false;
  const std::int64_t before = std::exchange(run->second, end);
  if (run->first == end) unwritten_.erase(run);
  if (before < begin) unwritten_[begin] = before;
  return true;
}

void Block::write_zeros(std::int64_t begin, std::int64_t end) const {
  while (begin < end) {
    const auto run = unwritten_.upper_bound(begin);
    if (run == unwritten_.end() || run->second >= end) return;
    const std::int64_t first = std::max(begin, run->second);
    begin = std::min(end, run->first);
    take_unwritten(first, begin);
    gradients.slice(0, first, begin).zero_();
  }
}

Block& add_block(Blocks& blocks, std::string name) {
  if (blocks.empty() || !blocks.front().holds_adapters()) return blocks.emplace_back(std::move(name));
  return blocks.emplace_back(std::move(name), blocks.front());
}

}  // namespace kgtrain
