#include "models/decoder_view.h"

#include "kernels/optim/table_rows.h"

namespace kgtrain {

Tensor KeyValueCache::extend(const void* owner, const Tensor& keys_and_values) {
  Tensor& stored = histories_[owner];
  if (!stored.defined()) stored = keys_and_values.new_empty({slots_ * slot_rows_, keys_and_values.size(1)});
  return stored.index_copy_(0, next_rows_, keys_and_values);
}

void KeyValueCache::lengthen_slots(std::int64_t slot_rows) {
  for (auto& [owner, stored] : histories_) {
    const Tensor longer = stored.new_empty({slots_, slot_rows, stored.size(1)});
    longer.narrow(1, 0, slot_rows_).copy_(stored.view({slots_, slot_rows_, -1}));
    stored = longer.flatten(0, 1);
  }
  slot_rows_ = slot_rows;
}

void KeyValueCache::copy_rows(const Tensor& from, const Tensor& to) {
  for (const auto& [owner, stored] : histories_) kgtrain::copy_rows(stored, from, to);
}

Tensor KeyValueCache::once(const void* owner, const std::function<Tensor()>& compute) {
  Tensor& entry = constants_[owner];
  if (!entry.defined()) entry = compute();
  return entry;
}

Tensors DecoderView::with_history(const void* owner, const Tensor& projections,
                                  std::int64_t query_width) const {
  if (cache == nullptr) return {projections};
  return {projections.slice(1, 0, query_width), cache->extend(owner, projections.slice(1, query_width))};
}

Tensor DecoderView::constant(const void* owner, const std::function<Tensor()>& compute) const {
  return cache != nullptr ? cache->once(owner, compute) : compute();
}

}  // namespace kgtrain
