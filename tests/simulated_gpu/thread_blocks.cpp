// Runs a kernel's threads on the host: one block at a time, each thread until it ends or meets a barrier.
#include <deque>
#include <random>

#include "base/environment.h"
#include "tests/simulated_gpu/accesses.h"
#include "tests/simulated_gpu/counts.h"
#include "tests/simulated_gpu/fibre.h"
#include "tests/simulated_gpu/kernel_language.h"
#include "tests/simulated_gpu/memory.h"
#include "tests/simulated_gpu/stream.h"

namespace kgtrain::simulated {
namespace {

constexpr int kMostThreads = 1024;
constexpr unsigned kMostInYAndZ = 65535;

std::int64_t volume(const dim3& extent) { return std::int64_t{extent.x} * extent.y * extent.z; }

dim3 coordinates(std::int64_t index, const dim3& extent) {
  if (extent.y == 1 && extent.z == 1) return {static_cast<unsigned>(index), 0, 0};
  return {static_cast<unsigned>(index % extent.x), static_cast<unsigned>(index / extent.x % extent.y),
          static_cast<unsigned>(index / extent.x / extent.y)};
}

// 0 to count - 1, from a random start, upwards or downwards; or as KGTRAIN_SIMULATED_ORDER says.
class RandomWalk {
 public:
  explicit RandomWalk(std::int64_t count) : count_(count) {
    static std::minstd_rand random(std::random_device{}());
    static const std::string order = environment_value("KGTRAIN_SIMULATED_ORDER", "random");
    static const bool forward = order == "forward";
    static const bool reverse = order == "reverse";
    TORCH_CHECK(forward || reverse || order == "random",
                "KGTRAIN_SIMULATED_ORDER must be forward, reverse or random");
    next_ = forward ? count - 1 : reverse ? 0 : static_cast<std::int64_t>(random() % count);
    stride_ = forward || (!reverse && random() % 2 == 0) ? 1 : count - 1;
  }

  std::int64_t next() {
    next_ += stride_;
    if (next_ >= count_) next_ -= count_;
    return next_;
  }

 private:
  std::int64_t count_;
  std::int64_t next_;
  std::int64_t stride_;
};

// A thread needs a stack of its own only while it waits, so a kernel without barriers uses a single fibre. A
// thread that has to wait switches straight to the next one.
class Scheduler {
 public:
  enum class Barrier { kNone, kBlock, kWarp, kShuffle };

  void run_block(const std::function<void()>& kernel) {
    kernel_ = &kernel;
    live_ = unstarted_ = static_cast<int>(volume(blockDim));
    at_block_barrier_ = 0;
    threads_.assign(live_, {});
    warps_.clear();
    for (int first = 0; first < live_; first += warpSize)
      warps_.push_back({.live = std::min(warpSize, live_ - first)});
    order_ = RandomWalk(unstarted_);
    fibre_ = &main_;
    run_next();
    TORCH_CHECK(live_ == 0, "a block's threads wait at different barriers");
  }

  [[gnu::always_inline]] void wait(Barrier barrier) {
    Thread& thread = threads_[running_];
    thread.barrier = barrier;
    thread.fibre = fibre_;
    ++(barrier == Barrier::kBlock ? at_block_barrier_ : warps_[running_ / warpSize].waiting);
    release_if_complete();
    run_next();
  }

  // A lane may be one shuffle ahead of its partner, so offers alternate between two places.
  [[gnu::always_inline]] int shuffle_xor(int value, int lane_mask) {
    Thread& thread = threads_[running_];
    const unsigned turn = thread.shuffles++ % 2;
    thread.offered[turn] = value;
    wait(Barrier::kShuffle);
    const std::size_t partner = running_ ^ lane_mask;
    const bool joined = partner < threads_.size() && threads_[partner].shuffles >= thread.shuffles;
    return joined ? threads_[partner].offered[turn] : -1;  // As a float, NaN.
  }

 private:
  struct Thread {
    Barrier barrier = Barrier::kNone;
    Fibre* fibre = nullptr;
    dim3 index;
    unsigned shuffles = 0;
    std::array<int, 2> offered{};
  };
  struct Warp {
    int live = 0;
    int waiting = 0;  // For each other.
  };

  [[gnu::always_inline]] void enter(int thread) {
    running_ = thread;
    threadIdx = threads_[thread].index;
    accesses::run_as(thread);
  }

  [[noreturn]] static void work();

  void run_new_thread() {
    --unstarted_;
    const auto thread = static_cast<int>(order_->next());
    threads_[thread].index = coordinates(thread, blockDim);
    enter(thread);
    (*kernel_)();
    --live_;
    --warps_[thread / warpSize].live;
    release_if_complete();
  }

  [[gnu::always_inline]] void run_next() {
    Fibre* next = &main_;
    if (!ready_.empty()) {
      enter(ready_.back());
      ready_.pop_back();
      next = threads_[running_].fibre;
    } else if (unstarted_ > 0) {
      next = idle_fibre();
    }
    if (next != fibre_) std::exchange(fibre_, next)->switch_to(*next);
  }

  Fibre* idle_fibre() {
    if (idle_.empty()) return &fibres_.emplace_back(work);
    Fibre* fibre = idle_.back();
    idle_.pop_back();
    return fibre;
  }

  // Threads that have ended are not waited for.
  [[gnu::always_inline]] void release_if_complete() {
    Warp& warp = warps_[running_ / warpSize];
    if (warp.waiting > 0 && warp.waiting == warp.live) {
      warp.waiting = 0;
      const int first = running_ / warpSize * warpSize;
      // A shuffle orders no memory.
      if (release(first, std::min<int>(warpSize, threads_.size() - first)) == Barrier::kWarp)
        accesses::pass_warp_barrier(first / warpSize);
    } else if (at_block_barrier_ > 0 && at_block_barrier_ == live_) {
      at_block_barrier_ = 0;
      release(0, static_cast<int>(threads_.size()));
      accesses::pass_block_barrier();
    }
  }

  // Returns the barrier that they waited at. Any that wait at another kind stay there.
  Barrier release(int first, int count) {
    Barrier passed = Barrier::kNone;
    const std::size_t earlier = ready_.size();
    RandomWalk order(count);
    for (int left = count; left > 0; --left) {
      const int thread = first + static_cast<int>(order.next());
      Barrier& barrier = threads_[thread].barrier;
      if (barrier == Barrier::kNone || (passed != Barrier::kNone && barrier != passed)) continue;
      passed = std::exchange(barrier, Barrier::kNone);
      ready_.push_back(thread);
    }
    std::reverse(ready_.begin() + earlier, ready_.end());
    return passed;
  }

  const std::function<void()>* kernel_ = nullptr;
  std::vector<Thread> threads_;
  std::vector<Warp> warps_;
  std::vector<int> ready_;  // The last runs next.
  std::optional<RandomWalk> order_;
  int unstarted_ = 0;
  int live_ = 0;
  int at_block_barrier_ = 0;
  int running_ = 0;
  Fibre main_;
  std::deque<Fibre> fibres_;
  std::vector<Fibre*> idle_;
  Fibre* fibre_ = nullptr;  // The one that runs.
};

// Never destroyed, since the stream's thread outlives main().
Scheduler& scheduler = *new Scheduler;

void Scheduler::work() {
  while (true) {
    while (scheduler.ready_.empty() && scheduler.unstarted_ > 0) scheduler.run_new_thread();
    scheduler.idle_.push_back(scheduler.fibre_);
    scheduler.run_next();
  }
}

}  // namespace

void Launch::queue(std::function<void()> thread) const {
  TORCH_CHECK(volume(grid) > 0 && std::max(grid.y, grid.z) <= kMostInYAndZ && volume(block) > 0 &&
                  volume(block) <= kMostThreads,
              "simulated GPU: ", kernel, " has an invalid launch configuration");
  count_launch(kernel, operands.moved_bytes());
  // For tests of the check that a job starts with: this kernel's first block does not run.
  static const std::string broken = environment_value("KGTRAIN_SIMULATED_BROKEN_KERNEL", "");
  const std::string_view name = kernel;
  const bool is_broken = name.substr(0, name.find('<')) == broken;
  enqueue([call = *this, is_broken, thread = std::move(thread)] {
    gridDim = call.grid;
    blockDim = call.block;
    RandomWalk blocks(volume(gridDim));
    for (std::int64_t left = volume(gridDim); left > 0; --left) {
      const std::int64_t index = blocks.next();
      if (is_broken && index == 0) continue;
      blockIdx = coordinates(index, gridDim);
      accesses::begin_block(call.operands.ranges());
      scheduler.run_block(thread);
      TORCH_CHECK(accesses::mistake().empty(), "in ", call.kernel, ", ", accesses::mistake());
    }
  });
}

}  // namespace kgtrain::simulated

using kgtrain::simulated::Scheduler;
using kgtrain::simulated::scheduler;

void __syncthreads() { scheduler.wait(Scheduler::Barrier::kBlock); }
void __syncwarp() { scheduler.wait(Scheduler::Barrier::kWarp); }

int __shfl_xor_sync(unsigned /*lanes*/, int value, int lane_mask) {
  return scheduler.shuffle_xor(value, lane_mask);
}

float atomicAdd(float* total, float value) { return std::exchange(*total, *total + value); }
