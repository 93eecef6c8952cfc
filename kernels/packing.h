#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/keyed_random.h"
#include "kernels/row_span.h"
#include "kernels/tensor.h"

namespace kgtrain {

// Which rows of a [rows, width] tensor belong to each example. A handle: copies share it.
class Packing {
 public:
  // The examples laid out as [examples, longest], for the batched operators.
  struct Padded {
    Tensor rows;    // [examples, longest]: the row at each place; a valid one at the padding too.
    Tensor real;    // [examples, longest]: false at the padding.
    Tensor places;  // [rows]: the flat place of each real row, in order.
  };

  Packing() : Packing(std::vector<RowSpan>{}, at::kCPU) {}
  Packing(std::vector<RowSpan> spans, at::Device device);

  // Examples one after another. With a key for each, dropout acts on these rows.
  static Packing dense(const std::vector<std::int64_t>& lengths, at::Device device,
                       const std::vector<RandomKey>& example_keys = {});

  // The same rows, for some of the examples.
  Packing select(const std::vector<std::int64_t>& examples) const;

  const std::vector<RowSpan>& spans() const;
  std::int64_t examples() const { return std::ssize(spans()); }
  std::int64_t rows() const;
  std::int64_t longest() const;

  // [rows]: a 32-bit key for each row; undefined when dropout is off.
  const Tensor& row_keys() const;
  const Padded& padded() const;

  // For CUDA kernels, in the device's memory. Each is uploaded once.
  std::span<const RowSpan> spans_on_device() const;
  std::span<const RowTile> tiles_on_device() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace kgtrain
