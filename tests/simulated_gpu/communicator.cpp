#include "tests/simulated_gpu/communicator.h"

#include <set>

#include "base/environment.h"
#include "tests/simulated_gpu/counts.h"
#include "tests/simulated_gpu/memory.h"
#include "tests/simulated_gpu/stream.h"

namespace kgtrain::simulated {
namespace {

// A communicator for each collective that has not been waited for.
std::multiset<const Communicator*> under_way;

// Adds as a ring does, beginning after the rank `last`: not the order in which the host's transport adds.
void sum_in_ring(const Tensor& total, const Tensors& terms, int last) {
  total.copy_(terms[(last + 1) % terms.size()]);
  for (std::size_t hop = 2; hop <= terms.size(); ++hop) total.add_(terms[(last + hop) % terms.size()]);
}

}  // namespace

// All its tensors are the host's aliases.
struct Communicator::Collective {
  std::string name;
  Tensors leaving;   // Parts of the input, by rank.
  Tensors arriving;  // By rank: the part of the output that it fills, or the whole that it is a term of.
  std::optional<int> sum_ending_at;
};

class Communicator::Running final : public c10d::Work {
 public:
  Running(const Communicator& owner, Tensors operands, simulated::Work finish)
      : owner_(under_way.insert(&owner)), operands_(std::move(operands)), finish_(std::move(finish)) {}

  bool wait(std::chrono::milliseconds /*timeout*/) override {
    if (finished_) return true;
    enqueue_collective(std::move(finish_));
    finished_ = record_event();
    under_way.erase(owner_);
    operands_.clear();
    return true;
  }

  bool isCompleted() override { return wait({}) && finished_->reached; }

 private:
  std::multiset<const Communicator*>::iterator owner_;
  Tensors operands_;  // Kept from being reused until the wait.
  simulated::Work finish_;
  std::shared_ptr<const Event> finished_;
};

Communicator::Communicator(const c10::intrusive_ptr<c10d::Store>& store, int rank, int size,
                           const c10::intrusive_ptr<Options>& /*options*/)
    : store_(store), rank_(rank), size_(size), links_(std::make_shared<PeerLinks>(*store, rank, size)) {}

Communicator::Started Communicator::start(const Tensor& output, const Tensor& input, Collective collective) {
  TORCH_CHECK(output.device() == device_ && input.device() == device_ && output.is_contiguous() &&
                  input.is_contiguous() && output.dtype() == input.dtype(),
              "simulated GPU: NCCL takes contiguous tensors of one type on its own GPU");
  TORCH_CHECK(
      under_way.size() == under_way.count(this) || environment_value("NCCL_LAUNCH_ORDER_IMPLICIT") == "1",
      "simulated GPU: two communicators run at once without NCCL_LAUNCH_ORDER_IMPLICIT=1, which can "
      "deadlock");
  count_launch(collective.name, static_cast<std::int64_t>(input.nbytes() + output.nbytes()));
  const auto shared = std::make_shared<const Collective>(std::move(collective));
  const auto as_read = std::make_shared<Tensor>();
  const std::int64_t number = started_++;

  enqueue_collective([=, links = links_, in = host_alias(input), out = host_alias(output)] {
    *as_read = in.clone();
    for (int peer = 0; peer < std::ssize(shared->leaving); ++peer) {
      const Tensor& part = shared->leaving[peer];
      links->send(peer, 2 * number, shared->name);
      links->send(peer, 2 * number + 1, {static_cast<const char*>(part.data_ptr()), part.nbytes()});
    }
    poison(out);
    in.copy_(*as_read);  // The two may overlap.
  });
  const auto finish = [=, links = links_, in = host_alias(input)] {
    TORCH_CHECK(same_bytes(in, *as_read), shared->name, ": its input was written to before its wait");
    Tensors parts;
    for (int peer = 0; peer < std::ssize(shared->arriving); ++peer) {
      const Tensor& place = shared->arriving[peer];
      const Tensor& part = parts.emplace_back(shared->sum_ending_at ? place.new_empty(place.sizes()) : place);
      const std::string name = links->receive(peer, 2 * number);
      const std::string bytes = links->receive(peer, 2 * number + 1);
      TORCH_CHECK(name == shared->name && bytes.size() == part.nbytes(), shared->name, " of ", part.nbytes(),
                  " bytes met rank ", peer, "'s ", name, " of ", bytes.size());
      bytes.copy(static_cast<char*>(part.data_ptr()), bytes.size());
    }
    if (shared->sum_ending_at) sum_in_ring(shared->arriving.front(), parts, *shared->sum_ending_at);
  };
  return c10::make_intrusive<Running>(*this, Tensors{output, input}, finish);
}

Communicator::Started Communicator::_allgather_base(const Tensor& output, const Tensor& input) {
  return start(output, input,
               {"all-gather", Tensors(size_, host_alias(input)), host_alias(output).tensor_split(size_)});
}

Communicator::Started Communicator::_reduce_scatter_base(const Tensor& output, const Tensor& input) {
  return start(
      output, input,
      {"reduce-scatter", host_alias(input).tensor_split(size_), Tensors(size_, host_alias(output)), rank_});
}

Communicator::Started Communicator::allreduce(const Tensors& tensors) {
  const Tensors for_each_rank(size_, host_alias(tensors.at(0)));
  return start(tensors[0], tensors[0], {"all-reduce", for_each_rank, for_each_rank, 0});
}

Communicator::Started Communicator::alltoall_base(Tensor& output, Tensor& input,
                                                  std::vector<std::int64_t>& output_rows,
                                                  std::vector<std::int64_t>& input_rows) {
  return start(output, input,
               {"all-to-all", host_alias(input).split_with_sizes(input_rows),
                host_alias(output).split_with_sizes(output_rows)});
}

void Communicator::shutdown() { finish_queued_work(); }

}  // namespace kgtrain::simulated
