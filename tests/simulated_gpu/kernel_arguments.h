#pragma once

#include <boost/pfr/core.hpp>

#include <array>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

#include "kernels/rows.h"

namespace kgtrain::simulated {

struct ByteRange {
  const std::byte* begin = nullptr;
  const std::byte* end = nullptr;
};

// The device memory that a launch's arguments describe. The kernel is charged for all of it, and may touch
// nothing else.
class KernelOperands {
 public:
  explicit KernelOperands(const char* kernel) : kernel_(kernel) {}

  // Finds the device addresses in an argument, and makes them ones that the stream's thread can use.
  template <class Argument>
  void adopt(Argument& argument) {
    if constexpr (std::is_pointer_v<Argument>) {
      argument = static_cast<Argument>(grant(argument, std::nullopt));
    } else if constexpr (std::is_class_v<Argument>) {
      boost::pfr::for_each_field(argument, [this](auto& field) { adopt(field); });
    }
  }

  // Rows are read or written. A kernel that does both is given them twice, or touches only some.
  void adopt(Rows& rows) {
    const std::int64_t value_bytes = rows.bf16 ? 2 : 4;
    const std::int64_t values = rows.count * rows.width;
    rows.data =
        grant(rows.data, Extent{values > 0 ? ((rows.count - 1) * rows.stride + rows.width) * value_bytes : 0,
                                values * value_bytes});
  }

  // An array that may be written is charged for being read too.
  template <class Value>
  void adopt(std::span<Value>& array) {
    const auto bytes = static_cast<std::int64_t>(array.size_bytes());
    array = {
        static_cast<Value*>(grant(array.data(), Extent{bytes, std::is_const_v<Value> ? bytes : 2 * bytes})),
        array.size()};
  }

  template <class Value, std::size_t Count>
  void adopt(std::array<Value, Count>& values) {
    for (Value& value : values) adopt(value);
  }

  const std::vector<ByteRange>& ranges() const { return ranges_; }
  std::int64_t moved_bytes() const { return moved_bytes_; }

 private:
  struct Extent {
    std::int64_t spanned_bytes;
    std::int64_t moved_bytes;
  };

  // Without an extent, it is the rest of the allocation.
  void* grant(const void* address, std::optional<Extent> extent);

  const char* kernel_;
  std::vector<ByteRange> ranges_;
  std::int64_t moved_bytes_ = 0;
};

}  // namespace kgtrain::simulated
