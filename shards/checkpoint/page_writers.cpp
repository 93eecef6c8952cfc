#include "shards/checkpoint/page_writers.h"

#include <algorithm>

namespace kgtrain {
namespace {

// In order, with neighbours joined.
std::vector<ByteRange> joined_ranges(std::vector<ByteRange> ranges) {
  std::ranges::sort(ranges, {}, &ByteRange::begin);
  std::vector<ByteRange> joined;
  for (const ByteRange& range : ranges) {
    if (range.size() == 0) continue;
    if (!joined.empty() && joined.back().end == range.begin) {
      joined.back().end = range.end;
    } else {
      joined.push_back(range);
    }
  }
  return joined;
}

}  // namespace

std::vector<Seam> find_seams(std::vector<ByteRange> own, std::vector<ByteRange> tensors, int ranks) {
  const std::vector<ByteRange> filled = joined_ranges(std::move(tensors));
  std::vector<Seam> seams;
  const auto add = [&](ByteRange bytes) {
    if (bytes.size() == 0) return;
    const std::int64_t page = bytes.begin / kPageBytes;
    const ByteRange& around = *std::ranges::upper_bound(filled, bytes.begin, {}, &ByteRange::end);
    const bool only_tensors = around.begin <= page * kPageBytes && (page + 1) * kPageBytes <= around.end;
    seams.push_back({bytes, only_tensors ? static_cast<int>(page % ranks) : 0});
  };
  for (const auto& [begin, end] : joined_ranges(std::move(own))) {
    const std::int64_t head_end = std::min(end, (begin + kPageBytes - 1) / kPageBytes * kPageBytes);
    add({begin, head_end});
    add({std::max(head_end, end / kPageBytes * kPageBytes), end});
  }
  return seams;
}

}  // namespace kgtrain
