#include "tests/simulated_gpu/shared_memory.h"

#include <fmt/format.h>

#include <array>
#include <cstring>
#include <vector>

#include "tests/simulated_gpu/kernel_language.h"

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier): the linker's names.
extern "C" char __start_simulated_shared[];
extern "C" char __stop_simulated_shared[];
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)

namespace kgtrain::simulated::shared_memory {
namespace {

// The linker names the section's ends only if it exists.
[[gnu::used]] __shared__ char placeholder;

struct Access {
  int thread = 0;
  // How many barriers its block and its warp had passed. The first count never restarts.
  std::int64_t block_barriers = -1;
  std::int64_t warp_barriers = 0;
};

// Of one byte. Two reads stand for all, which misses few races and invents none.
struct History {
  Access write;
  Access first_read;
  Access last_read;
};

std::vector<History> histories;
std::int64_t block_barriers = 0;
std::array<std::int64_t, 32> warp_barriers{};
int running = 0;
std::string first_race;

void check(const Access& earlier, const char* what_it_did, const char* what_is_done) {
  const int warp = running / warpSize;
  const bool ordered = earlier.block_barriers != block_barriers || earlier.thread == running ||
                       (earlier.thread / warpSize == warp && earlier.warp_barriers != warp_barriers.at(warp));
  if (ordered || !first_race.empty()) return;
  first_race = fmt::format("thread {} {} shared memory that thread {} {}, with no barrier between", running,
                           what_is_done, earlier.thread, what_it_did);
}

void note_shared_access(std::size_t offset, std::size_t bytes, bool writes) {
  const Access now{running, block_barriers, warp_barriers.at(running / warpSize)};
  for (std::size_t byte = offset; byte < offset + bytes; ++byte) {
    History& history = histories.at(byte);
    check(history.write, "wrote", writes ? "writes" : "reads");
    if (writes) {
      for (const Access& read : {history.first_read, history.last_read}) check(read, "read", "writes");
      history.write = now;
    } else {
      if (history.first_read.block_barriers != block_barriers) history.first_read = now;
      history.last_read = now;
    }
  }
}

inline void note_access(const void* address, std::size_t bytes, bool writes) {
  const auto* start = static_cast<const char*>(address);
  if (start >= __start_simulated_shared && start < __stop_simulated_shared)
    note_shared_access(start - __start_simulated_shared, bytes, writes);
}

}  // namespace

void begin_block() {
  histories.resize(__stop_simulated_shared - __start_simulated_shared);
  std::memset(__start_simulated_shared, 0xff, histories.size());
  first_race.clear();
  pass_block_barrier();
}

void run_as(int thread) { running = thread; }
void pass_block_barrier() { ++block_barriers; }
void pass_warp_barrier(int warp) { ++warp_barriers.at(warp); }
std::string race() { return first_race; }

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier): the compiler's names.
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
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)

}  // namespace kgtrain::simulated::shared_memory
