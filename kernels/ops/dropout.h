#pragma once

#include <cstdint>
#include <string_view>

#include "kernels/ops/dropout_rule.h"
#include "kernels/packing.h"

namespace kgtrain {

// Dropout at one site on one batch's rows. Nothing is stored: backward computes the mask again.
struct DropoutMask {
  Tensor row_keys;  // [rows]; undefined when nothing is dropped.
  std::uint32_t site = 0;
  double rate = 0;

  explicit operator bool() const { return row_keys.defined(); }
  DropoutRule rule() const;

  // [rows, groups, columns] in fp32: 0 where an element is dropped, else 1 / (1 - rate).
  Tensor factors(std::int64_t groups, std::int64_t columns) const;
  // The plain definition, on [rows, columns] in fp32.
  Tensor apply_plainly(const Tensor& values) const;
};

// A place in a model where dropout acts. Its name keys the masks.
class Dropout {
 public:
  Dropout() = default;
  Dropout(std::string_view name, double rate);

  DropoutMask on(const Packing& rows) const { return {rate_ > 0 ? rows.row_keys() : Tensor(), site_, rate_}; }

 private:
  std::uint32_t site_ = 0;
  double rate_ = 0;
};

}  // namespace kgtrain
