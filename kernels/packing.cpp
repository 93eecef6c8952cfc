#include "kernels/packing.h"

#include <optional>

namespace kgtrain {
namespace {

template <class Pair>
std::span<const Pair> as_pairs(const Tensor& numbers) {
  static_assert(sizeof(Pair) == 2 * sizeof(std::int64_t));
  return {static_cast<const Pair*>(numbers.data_ptr()), static_cast<std::size_t>(numbers.numel() / 2)};
}

}  // namespace

struct Packing::State {
  std::vector<RowSpan> spans;
  at::Device device;
  std::int64_t rows = 0;
  std::int64_t longest = 0;
  Tensor row_keys;
  std::optional<Padded> padded;
  Tensor uploaded_spans;
  Tensor uploaded_tiles;
};

Packing::Packing(std::vector<RowSpan> spans, at::Device device)
    : state_(std::make_shared<State>(State{std::move(spans), device})) {
  for (const RowSpan& span : state_->spans) {
    state_->rows += span.length;
    state_->longest = std::max(state_->longest, span.length);
  }
}

Packing Packing::dense(const std::vector<std::int64_t>& lengths, at::Device device,
                       const std::vector<RandomKey>& example_keys) {
  std::vector<RowSpan> spans;
  spans.reserve(lengths.size());
  for (const std::int64_t length : lengths) {
    spans.push_back({spans.empty() ? 0 : spans.back().begin + spans.back().length, length});
  }
  Packing packing(std::move(spans), device);
  if (example_keys.empty()) return packing;
  std::vector<std::int32_t> keys;
  for (std::size_t example = 0; example < lengths.size(); ++example) {
    for (std::int64_t position = 0; position < lengths[example]; ++position) {
      keys.push_back(static_cast<std::int32_t>(example_keys[example].bits(position)));
    }
  }
  packing.state_->row_keys = to_tensor(keys, device);
  return packing;
}

Packing Packing::select(const std::vector<std::int64_t>& examples) const {
  std::vector<RowSpan> chosen;
  chosen.reserve(examples.size());
  for (const std::int64_t example : examples) chosen.push_back(spans()[example]);
  return {std::move(chosen), state_->device};
}

const std::vector<RowSpan>& Packing::spans() const { return state_->spans; }
std::int64_t Packing::rows() const { return state_->rows; }
std::int64_t Packing::longest() const { return state_->longest; }
const Tensor& Packing::row_keys() const { return state_->row_keys; }

const Packing::Padded& Packing::padded() const {
  if (state_->padded) return *state_->padded;
  std::vector<std::int64_t> source_rows;
  std::vector<std::uint8_t> real;
  std::vector<std::int64_t> places;
  for (const RowSpan& span : spans()) {
    for (std::int64_t position = 0; position < longest(); ++position) {
      const bool inside = position < span.length;
      if (inside) places.push_back(std::ssize(source_rows));
      source_rows.push_back(span.begin + (inside ? position : 0));
      real.push_back(inside ? 1 : 0);
    }
  }
  const at::Device device = state_->device;
  return state_->padded.emplace(Padded{to_tensor(source_rows, device).view({examples(), longest()}),
                                       to_tensor(real, device).view({examples(), longest()}).to(at::kBool),
                                       to_tensor(places, device)});
}

std::span<const RowSpan> Packing::spans_on_device() const {
  if (!state_->uploaded_spans.defined()) {
    std::vector<std::int64_t> numbers;
    for (const RowSpan& span : spans()) numbers.insert(numbers.end(), {span.begin, span.length});
    state_->uploaded_spans = to_tensor(numbers, state_->device);
  }
  return as_pairs<RowSpan>(state_->uploaded_spans);
}

std::span<const RowTile> Packing::tiles_on_device() const {
  if (!state_->uploaded_tiles.defined()) {
    std::vector<std::int64_t> numbers;
    for (std::int64_t example = 0; example < examples(); ++example) {
      for (std::int64_t first = 0; first < spans()[example].length; first += kTileRows)
        numbers.insert(numbers.end(), {example, first});
    }
    state_->uploaded_tiles = to_tensor(numbers, state_->device);
  }
  return as_pairs<RowTile>(state_->uploaded_tiles);
}

}  // namespace kgtrain
