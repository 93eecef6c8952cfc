#include <c10/cuda/CUDAFunctions.h>
#include <torch/csrc/distributed/c10d/ProcessGroupNCCL.hpp>
#include <torch/csrc/distributed/c10d/TCPStore.hpp>

#include <chrono>
#include <exception>
#include <thread>

#include "base/log.h"
#include "cluster/activity.h"
#include "cluster/collectives/group.h"
#include "cluster/job.h"

namespace kgtrain {
namespace {

using Work = c10::intrusive_ptr<c10d::Work>;

// Far beyond the coordinator's timeout, which can say which rank is at fault.
constexpr std::chrono::hours kCollectiveTimeout{2};
// How long a group that is being dropped waits for its last collective.
constexpr std::chrono::seconds kDrainTimeout{30};

// Rank 0 serves the store on a free port, and tells the others where through MPI.
c10::intrusive_ptr<c10d::Store> open_store(Group& group) {
  const std::vector<std::string> hosts = group.all_gather(host_name());
  const std::string server = hosts.front() == host_name() ? "localhost" : hosts.front();
  // Not every LibTorch is built with libuv.
  c10d::TCPStoreOptions options{
      .port = 0, .isServer = group.rank() == 0, .waitWorkers = false, .useLibUV = false};
  c10::intrusive_ptr<c10d::TCPStore> store;
  const std::string port = group.broadcast([&] {
    store = c10::make_intrusive<c10d::TCPStore>(server, options);
    return std::to_string(store->getPort());
  });
  options.port = static_cast<std::uint16_t>(std::stoi(port));
  if (!store) store = c10::make_intrusive<c10d::TCPStore>(server, options);
  group.barrier();  // Unlike NCCL's start-up, this notices a rank that could not connect.
  return store;
}

// Collectives run on NCCL's own stream, after what the current stream has been given so far. Waiting for one
// makes the current stream wait, never the host.
class NcclTransport final : public Transport {
 public:
  explicit NcclTransport(Group& group) : rank_(group.rank()), size_(group.size()) {
    const Activity activity("NCCL start-up", Activity::Kind::kCommunication);
    const auto options = c10d::ProcessGroupNCCL::Options::create(/*is_high_priority_stream=*/true);
    options->timeout = kCollectiveTimeout;
    nccl_ =
        c10::make_intrusive<c10d::ProcessGroupNCCL>(open_store(group), group.rank(), group.size(), options);
    nccl_->eagerConnectSingleDevice(at::Device(at::kCUDA, c10::cuda::current_device()));
  }

  // Not called after a failure: see Group::abandon_gpu_collectives.
  ~NcclTransport() override {
    try {
      if (drain()) {
        nccl_->shutdown();
      } else {
        nccl_->abort();
      }
    } catch (const std::exception& error) {
      log_warning(std::string("NCCL did not shut down: ") + error.what());
    }
  }

  Pending start_all_gather(const Tensor& whole, const Tensor& part) override {
    if (whole.numel() == 0) return {};
    Tensor output = whole.view({-1});
    Tensor input = part.view({-1});
    return pending("all-gather", nccl_->_allgather_base(output, input));
  }

  Pending start_reduce_scatter(const Tensor& total, const Tensor& whole, bool accumulate) override {
    if (whole.numel() == 0) return {};
    Tensor input = whole.view({-1});
    // NCCL overwrites its output, which may be the rank's own part of the input.
    const bool direct =
        !accumulate || total.data_ptr() == input.narrow(0, rank_ * total.numel(), total.numel()).data_ptr();
    Tensor output = direct ? total.view({-1}) : empty_tensor({total.numel()}, total.options());
    return pending("reduce-scatter", nccl_->_reduce_scatter_base(output, input), [direct, total, output] {
      if (!direct) total.view({-1}).add_(output);
    });
  }

  // NCCL's order depends on the topology, so it only carries the slices.
  Pending start_ordered_reduce_scatter(const Tensor& total, const Tensor& whole, bool accumulate) override {
    if (whole.numel() == 0) return {};
    Tensor input = whole.view({size_, -1});
    Tensor terms = empty_tensor(input.sizes(), input.options());
    std::vector<std::int64_t> one_each(size_, 1);
    return pending("reduce-scatter", nccl_->alltoall_base(terms, input, one_each, one_each), [=] {
      if (!accumulate) total.zero_();
      for (const Tensor& term : terms.unbind()) total.view({-1}).add_(term);
    });
  }

  void all_sum(const Tensor& values) override {
    if (values.numel() == 0) return;
    Tensors tensors{values};
    pending("all-reduce", nccl_->allreduce(tensors)).wait();
  }

  void exchange_rows(const Tensor& arriving, const Tensor& leaving, const std::vector<std::int64_t>& received,
                     const std::vector<std::int64_t>& sent) override {
    Tensor output = arriving;
    Tensor input = leaving;
    std::vector<std::int64_t> output_rows = received;
    std::vector<std::int64_t> input_rows = sent;
    pending("all-to-all", nccl_->alltoall_base(output, input, output_rows, input_rows)).wait();
  }

 private:
  // The work keeps its tensors alive until it has been waited for.
  Pending pending(const char* name, Work work, std::function<void()> finish = nullptr) {
    last_ = work;
    note_gpu_collective();
    return Pending([name, work = std::move(work), finish = std::move(finish)] {
      const Activity activity(name, Activity::Kind::kCommunication, /*stalls_gpu=*/true);
      work->wait();
      if (finish) finish();
    });
  }

  // Whether every collective finished in time. They finish in order.
  bool drain() const {
    const auto deadline = std::chrono::steady_clock::now() + kDrainTimeout;
    while (last_ && !last_->isCompleted()) {
      if (std::chrono::steady_clock::now() > deadline) return false;
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return true;
  }

  int rank_;
  int size_;
  c10::intrusive_ptr<c10d::ProcessGroupNCCL> nccl_;
  Work last_;
};

}  // namespace

std::unique_ptr<Transport> make_cuda_transport(Group& group) {
  return std::make_unique<NcclTransport>(group);
}

}  // namespace kgtrain
