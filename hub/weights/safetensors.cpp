#include "hub/weights/safetensors.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/io/json_input.h"

namespace kgtrain {
namespace {

// T5-large's header is 64 KB.
constexpr std::int64_t kMaxHeaderBytes = 16 << 20;

bool has_counts(const nlohmann::json& entry, const char* key, std::int64_t limit) {
  return entry.contains(key) && entry[key].is_array() &&
         std::ranges::all_of(entry[key], [&](const nlohmann::json& value) {
           return value.is_number_unsigned() &&
                  value.get<std::uint64_t>() <= static_cast<std::uint64_t>(limit);
         });
}

PublishedTensor read_entry(const File& file, std::int64_t data_start, const std::string& name,
                           const nlohmann::json& entry) {
  constexpr std::int64_t kLimit = std::int64_t{1} << 60;
  if (!has_counts(entry, "shape", kLimit) || !has_counts(entry, "data_offsets", kLimit) ||
      entry["data_offsets"].size() != 2 || !entry.contains("dtype") || !entry["dtype"].is_string()) {
    reject_weights(file, fmt::format("tensor '{}' lacks a valid dtype, shape or data_offsets", name));
  }
  PublishedTensor tensor{.type = entry["dtype"].get<std::string>(),
                         .shape = entry["shape"].get<std::vector<std::int64_t>>(),
                         .begin = data_start + entry["data_offsets"][0].get<std::int64_t>(),
                         .end = data_start + entry["data_offsets"][1].get<std::int64_t>()};
  if (checked_extent(file, name, tensor) != tensor.end - tensor.begin) {
    reject_weights(file, fmt::format("tensor '{}' has more bytes than its shape needs", name));
  }
  return tensor;
}

}  // namespace

StoredTensors list_safetensors(const File& file) {
  const std::int64_t header_bytes = read_count(file, 0);
  if (header_bytes < 2 || header_bytes > kMaxHeaderBytes) {
    reject_weights(
        file, fmt::format("this is not safetensors with a header of at most {} MiB", kMaxHeaderBytes >> 20));
  }
  const nlohmann::json header = parse_json_object(read_bytes(file, 8, header_bytes), {file.path()});
  StoredTensors tensors;
  for (const auto& [name, entry] : header.items()) {
    if (name != "__metadata__") tensors[name] = read_entry(file, 8 + header_bytes, name, entry);
  }
  return tensors;
}

}  // namespace kgtrain
