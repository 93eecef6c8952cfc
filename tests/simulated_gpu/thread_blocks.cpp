// Runs a kernel's threads on the host: one block at a time, each thread until it ends or meets a barrier.
#include <ucontext.h>

#include <deque>
#include <random>

#include "tests/simulated_gpu/counts.h"
#include "tests/simulated_gpu/kernel_language.h"
#include "tests/simulated_gpu/memory.h"
#include "tests/simulated_gpu/shared_memory.h"
#include "tests/simulated_gpu/stream.h"

namespace kgtrain::simulated {
namespace {

constexpr int kMostThreads = 1024;
constexpr std::size_t kStackBytes = 1 << 16;

std::int64_t volume(const dim3& extent) { return std::int64_t{extent.x} * extent.y * extent.z; }

dim3 coordinates(std::int64_t index, const dim3& extent) {
  if (extent.y == 1 && extent.z == 1) return {static_cast<unsigned>(index)};
  return {static_cast<unsigned>(index % extent.x), static_cast<unsigned>(index / extent.x % extent.y),
          static_cast<unsigned>(index / extent.x / extent.y)};
}

// 0 to count - 1, from a random start, upwards or downwards.
class RandomWalk {
 public:
  explicit RandomWalk(std::int64_t count = 1) : count_(count) {
    static std::mt19937_64 random(std::random_device{}());
    next_ = static_cast<std::int64_t>(random() % count);
    stride_ = random() % 2 == 0 ? 1 : count - 1;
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

// A thread needs a stack of its own only while it waits, so a kernel without barriers uses a single fibre.
class Scheduler {
 public:
  enum class State { kRunnable, kAtBlockBarrier, kAtWarpBarrier, kAtShuffle, kEnded };

  static Scheduler& instance() {
    static auto* const only = new Scheduler;
    return *only;
  }

  void run_block(const std::function<void()>& kernel) {
    kernel_ = &kernel;
    threads_.assign(volume(blockDim), {});
    unstarted_ = std::ssize(threads_);
    order_ = RandomWalk(unstarted_);
    while (unstarted_ > 0) switch_to(idle_fibre());
    while (waiting_ > 0) {
      std::vector<int> released = release_warps();
      if (released.empty()) released = release_block();
      RandomWalk order(std::ssize(released));
      for (std::size_t left = released.size(); left > 0; --left) {
        enter(released[order.next()]);
        switch_to(threads_[running_].fibre);
      }
    }
  }

  void wait(State barrier) {
    Fibre* own = fibre_;
    threads_[running_].state = barrier;
    threads_[running_].fibre = own;
    ++waiting_;
    ::swapcontext(&own->context, &context_);
    --waiting_;
  }

  float shuffle_xor(float value, int lane_mask) {
    threads_[running_].offered = value;
    wait(State::kAtShuffle);
    const int partner = running_ ^ lane_mask;
    const float received = partner < std::ssize(threads_) ? threads_[partner].offered : value;
    wait(State::kAtShuffle);
    return received;
  }

 private:
  struct Fibre {
    ucontext_t context;
    std::vector<std::byte> stack = std::vector<std::byte>(kStackBytes);
  };
  struct Thread {
    State state = State::kRunnable;
    Fibre* fibre = nullptr;
    float offered = 0;
  };

  void enter(int thread) {
    running_ = thread;
    threadIdx = coordinates(thread, blockDim);
    shared_memory::run_as(thread);
  }

  [[noreturn]] void work() {
    while (true) {
      while (unstarted_ > 0) {
        --unstarted_;
        enter(static_cast<int>(order_.next()));
        (*kernel_)();
        threads_[running_].state = State::kEnded;
      }
      idle_.push_back(fibre_);
      ::swapcontext(&fibre_->context, &context_);
    }
  }

  Fibre* idle_fibre() {
    if (idle_.empty()) add_fibre();
    Fibre* fibre = idle_.back();
    idle_.pop_back();
    return fibre;
  }

  [[gnu::noinline]] void add_fibre() {  // To the compiler, getcontext may return twice.
    Fibre& fibre = fibres_.emplace_back();
    idle_.push_back(&fibre);
    ::getcontext(&fibre.context);
    fibre.context.uc_stack = {.ss_sp = fibre.stack.data(), .ss_size = fibre.stack.size()};
    ::makecontext(&fibre.context, [] { instance().work(); }, 0);
  }

  void switch_to(Fibre* fibre) {
    fibre_ = fibre;
    ::swapcontext(&context_, &fibre->context);
  }

  // Those of [first, end) that have not ended, if they all wait at `barrier`.
  std::vector<int> all_at(State barrier, int first, int end) const {
    std::vector<int> found;
    for (int thread = first; thread < end; ++thread) {
      if (threads_[thread].state == State::kEnded) continue;
      if (threads_[thread].state != barrier) return {};
      found.push_back(thread);
    }
    return found;
  }

  std::vector<int> release_warps() const {
    const int count = static_cast<int>(threads_.size());
    std::vector<int> released;
    for (int first = 0; first < count; first += warpSize) {
      for (const State barrier : {State::kAtWarpBarrier, State::kAtShuffle}) {
        const std::vector<int> lanes = all_at(barrier, first, std::min(count, first + warpSize));
        // A shuffle orders no memory.
        if (!lanes.empty() && barrier == State::kAtWarpBarrier)
          shared_memory::pass_warp_barrier(first / warpSize);
        released.insert(released.end(), lanes.begin(), lanes.end());
      }
    }
    return released;
  }

  std::vector<int> release_block() const {
    std::vector<int> released = all_at(State::kAtBlockBarrier, 0, static_cast<int>(threads_.size()));
    TORCH_CHECK(!released.empty(), "a block's threads wait at different barriers");
    shared_memory::pass_block_barrier();
    return released;
  }

  const std::function<void()>* kernel_ = nullptr;
  std::vector<Thread> threads_;
  RandomWalk order_;
  std::int64_t unstarted_ = 0;
  int waiting_ = 0;
  int running_ = 0;
  ucontext_t context_{};
  std::deque<Fibre> fibres_;
  std::vector<Fibre*> idle_;
  Fibre* fibre_ = nullptr;  // The one that runs.
};

}  // namespace

void Launch::translate(void* argument, std::size_t bytes, bool is_pointer) {
  for (std::size_t offset = 0; offset + sizeof(void*) <= bytes; offset += sizeof(void*)) {
    std::byte* word = static_cast<std::byte*>(argument) + offset;
    const void* address = nullptr;
    std::memcpy(static_cast<void*>(&address), word, sizeof address);
    const std::optional<Allocation> allocation = find_allocation(address);
    TORCH_CHECK(
        allocation ? allocation->device == c10::cuda::current_device() : !is_pointer || address == nullptr,
        "simulated GPU: ", kernel, " was given a pointer that is not to the current GPU's memory");
    if (!allocation) continue;
    std::memcpy(word, static_cast<const void*>(&allocation->bytes), sizeof address);
    moved_bytes += allocation->bytes_to_end;
  }
}

void Launch::queue(std::function<void()> thread) const {
  TORCH_CHECK(volume(grid) > 0 && volume(block) > 0 && volume(block) <= kMostThreads,
              "simulated GPU: ", kernel, " has an invalid launch configuration");
  count_launch(kernel, moved_bytes);
  enqueue([call = *this, thread = std::move(thread)] {
    gridDim = call.grid;
    blockDim = call.block;
    RandomWalk blocks(volume(gridDim));
    for (std::int64_t left = volume(gridDim); left > 0; --left) {
      blockIdx = coordinates(blocks.next(), gridDim);
      shared_memory::begin_block();
      Scheduler::instance().run_block(thread);
      TORCH_CHECK(shared_memory::race().empty(), "in ", call.kernel, ", ", shared_memory::race());
    }
  });
}

}  // namespace kgtrain::simulated

using kgtrain::simulated::Scheduler;

void __syncthreads() { Scheduler::instance().wait(Scheduler::State::kAtBlockBarrier); }
void __syncwarp() { Scheduler::instance().wait(Scheduler::State::kAtWarpBarrier); }

float __shfl_xor_sync(unsigned /*lanes*/, float value, int lane_mask) {
  return Scheduler::instance().shuffle_xor(value, lane_mask);
}

float atomicAdd(float* total, float value) { return std::exchange(*total, *total + value); }
