#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "cluster/collectives/group.h"

// Plain structs and numbers, carried by a Group's string collectives.
namespace kgtrain {

template <class Value>
std::string pack(const std::vector<Value>& values) {
  static_assert(std::is_trivially_copyable_v<Value>);
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

template <class Value>
std::vector<Value> unpack(std::string_view bytes) {
  std::vector<Value> values(bytes.size() / sizeof(Value));
  std::ranges::copy(bytes, reinterpret_cast<char*>(values.data()));
  return values;
}

template <class Value>
std::vector<Value> unpack_all(const std::vector<std::string>& messages) {
  std::string joined;
  for (const std::string& message : messages) joined += message;
  return unpack<Value>(joined);
}

// Every rank's values, in rank order.
template <class Value>
std::vector<Value> all_gather_values(Group& group, const std::vector<Value>& values) {
  return unpack_all<Value>(group.all_gather(pack(values)));
}

// Sends by_rank[r] to rank r. Returns what arrives, in rank order.
template <class Value>
std::vector<Value> exchange_values(Group& group, const std::vector<std::vector<Value>>& by_rank) {
  std::vector<std::string> messages;
  messages.reserve(by_rank.size());
  for (const std::vector<Value>& values : by_rank) messages.push_back(pack(values));
  return unpack_all<Value>(group.exchange(messages));
}

template <class Value>
void sort_distinct(std::vector<Value>& values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

}  // namespace kgtrain
