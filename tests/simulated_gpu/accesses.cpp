#include "tests/simulated_gpu/accesses.h"

#include <fmt/format.h>

#include <array>
#include <cstring>
#include <vector>

#include "tests/simulated_gpu/kernel_language.h"
#include "tests/simulated_gpu/memory.h"

// NOLINTBEGIN(readability-identifier-naming, clang-diagnostic-reserved-*): the linker's names.
extern "C" char __start_simulated_shared[];
extern "C" char __stop_simulated_shared[];
// NOLINTEND(readability-identifier-naming, clang-diagnostic-reserved-*)

namespace kgtrain::simulated::accesses {
namespace {

// The linker names the section's ends only if it exists.
[[gnu::used]] __shared__ char placeholder;

// No kernel stores less than a bf16.
constexpr std::size_t kWordBytes = 2;

struct Access {
  // How many barriers its block and its warp had passed. The counts never restart, but may wrap around.
  std::uint32_t block_barriers = 0;
  std::uint16_t warp_barriers = 0;
  std::uint16_t thread = 0;
};

// Of one word. Two reads stand for all, which misses few races and invents none.
struct History {
  Access write;
  Access first_read;
  Access last_read;
};

std::vector<History> histories;
std::array<std::uint16_t, 32> warp_barriers{};
Access now{.block_barriers = 1};
// The bytes of shared memory that have been written since they were last made undefined.
std::size_t written_begin = 0;
std::size_t written_end = 0;

std::span<const std::byte> device_bytes;
std::span<const ByteRange> granted;
ByteRange last_used;
std::string first_mistake;

[[gnu::cold]] void note_race(const Access& earlier, const char* what_it_did, const char* what_is_done) {
  if (!first_mistake.empty()) return;
  first_mistake = fmt::format("thread {} {} shared memory that thread {} {}, with no barrier between",
                              now.thread, what_is_done, earlier.thread, what_it_did);
}

[[gnu::always_inline]] inline bool is_ordered(const Access& earlier) {
  return earlier.block_barriers != now.block_barriers || earlier.thread == now.thread ||
         (earlier.thread / warpSize == now.thread / warpSize && earlier.warp_barriers != now.warp_barriers);
}

void note_shared_read(std::size_t offset, std::size_t bytes) {
  const Access own = now;
  History* const end = histories.data() + (offset + bytes) / kWordBytes;
  for (History* word = histories.data() + offset / kWordBytes; word < end; ++word) {
    if (!is_ordered(word->write)) note_race(word->write, "wrote", "reads");
    if (word->first_read.block_barriers != own.block_barriers) word->first_read = own;
    word->last_read = own;
  }
}

void note_shared_write(std::size_t offset, std::size_t bytes) {
  written_begin = std::min(written_begin, offset);
  written_end = std::max(written_end, offset + bytes);
  for (History& word : std::span(histories).subspan(offset / kWordBytes, bytes / kWordBytes)) {
    if (!is_ordered(word.write)) note_race(word.write, "wrote", "writes");
    if (!is_ordered(word.first_read)) note_race(word.first_read, "read", "writes");
    if (!is_ordered(word.last_read)) note_race(word.last_read, "read", "writes");
    word.write = now;
  }
}

void note_global_access(const std::byte* start, std::size_t bytes, bool writes) {
  for (const ByteRange& range : granted) {
    if (start < range.begin || start + bytes > range.end) continue;
    last_used = range;
    return;
  }
  if (first_mistake.empty())
    first_mistake = fmt::format("thread {} {} device memory beyond the kernel's operands", now.thread,
                                writes ? "writes" : "reads");
}

[[gnu::always_inline]] inline void note_access(const void* address, std::size_t bytes, bool writes) {
  const auto* start = static_cast<const std::byte*>(address);
  if (start >= last_used.begin && start + bytes <= last_used.end) return;
  const auto offset_from = [&](const void* base) {
    return reinterpret_cast<std::uintptr_t>(start) - reinterpret_cast<std::uintptr_t>(base);
  };
  const std::size_t in_shared = offset_from(__start_simulated_shared);
  if (in_shared < static_cast<std::size_t>(__stop_simulated_shared - __start_simulated_shared)) {
    (writes ? note_shared_write : note_shared_read)(in_shared, bytes);
  } else if (offset_from(device_bytes.data()) < device_bytes.size()) {
    note_global_access(start, bytes, writes);
  }
}

}  // namespace

void begin_block(std::span<const ByteRange> operands) {
  const std::size_t shared_bytes = __stop_simulated_shared - __start_simulated_shared;
  if (histories.empty()) {
    histories.resize(shared_bytes / kWordBytes + 1);
    written_end = shared_bytes;
  }
  if (written_begin < written_end)
    std::memset(__start_simulated_shared + written_begin, 0xff, written_end - written_begin);
  written_begin = shared_bytes;
  written_end = 0;
  device_bytes = all_device_bytes();
  granted = operands;
  last_used = {};
  first_mistake.clear();
  pass_block_barrier();
}

void run_as(int thread) {
  now.thread = static_cast<std::uint16_t>(thread);
  now.warp_barriers = warp_barriers[thread / warpSize];
}

void pass_block_barrier() { ++now.block_barriers; }
void pass_warp_barrier(int warp) { ++warp_barriers.at(warp); }
const std::string& mistake() { return first_mistake; }

// NOLINTBEGIN(readability-identifier-naming, clang-diagnostic-reserved-*): the compiler's names.
#define KGTRAIN_ACCESS_HOOKS(bytes)                                                      \
  void __tsan_read##bytes(const void* address) { note_access(address, (bytes), false); } \
  void __tsan_write##bytes(const void* address) { note_access(address, (bytes), true); }

extern "C" {
KGTRAIN_ACCESS_HOOKS(1)
KGTRAIN_ACCESS_HOOKS(2)
KGTRAIN_ACCESS_HOOKS(4)
KGTRAIN_ACCESS_HOOKS(8)
KGTRAIN_ACCESS_HOOKS(16)
void __tsan_read_range(const void* address, std::size_t bytes) { note_access(address, bytes, false); }
void __tsan_write_range(const void* address, std::size_t bytes) { note_access(address, bytes, true); }
void __tsan_init() {}
void __tsan_func_entry(const void* /*caller*/) {}
void __tsan_func_exit() {}
}
// NOLINTEND(readability-identifier-naming, clang-diagnostic-reserved-*)

}  // namespace kgtrain::simulated::accesses
