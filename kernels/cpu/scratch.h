#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace kgtrain::cpu {

// Room for `count` values in `storage`, starting on a cache line. The storage only ever grows.
template <class Value>
Value* aligned_buffer(std::vector<Value>& storage, std::int64_t count) {
  constexpr std::int64_t kLine = 64;
  if (std::ssize(storage) < count + kLine) storage.resize(count + kLine);
  void* start = storage.data();
  std::size_t bytes = storage.size() * sizeof(Value);
  return static_cast<Value*>(std::align(kLine, count * sizeof(Value), start, bytes));
}

// This thread's working space; the next call reuses it.
float* scratch(std::int64_t floats);

}  // namespace kgtrain::cpu
