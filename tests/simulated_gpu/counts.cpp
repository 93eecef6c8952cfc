#include "tests/simulated_gpu/counts.h"

#include <utility>

namespace kgtrain::simulated {
namespace {

// The main thread and autograd's take turns, so this needs no lock.
Counts counts;

}  // namespace

Counts take_counts() { return std::exchange(counts, {}); }

void count_launch(const std::string& name, std::int64_t moved_bytes) {
  ++counts.launches;
  ++counts.launches_by_name[name];
  counts.moved_bytes += moved_bytes;
}

void count_sync() { ++counts.syncs; }
void count_misaligned_product() { ++counts.misaligned_products; }

}  // namespace kgtrain::simulated
