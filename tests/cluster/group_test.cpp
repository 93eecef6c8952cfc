#include "cluster/collectives/group.h"

#include <ATen/ops/arange.h>
#include <gmock/gmock.h>

#include <numeric>

#include "cluster/collectives/message_limit.h"
#include "cluster/devices/devices.h"
#include "cluster/job.h"
#include "tests/support/devices.h"

namespace kgtrain {
namespace {

constexpr std::int64_t kWholeMessages = std::int64_t{1} << 30;
constexpr std::int64_t kCutMessages = 7;  // Bytes, so that messages end inside an element.
constexpr std::array<std::int64_t, 4> kLengths{0, 1, 7, 1009};

// The parameters are a device type and the longest MPI message.
class Collectives : public testing::TestWithParam<std::tuple<at::DeviceType, std::int64_t>> {
 protected:
  void SetUp() override {
    device_ = test_devices().back();
    if (std::get<0>(GetParam()) == at::kCPU) device_ = at::kCPU;
    if (device_.type() != std::get<0>(GetParam())) GTEST_SKIP() << "needs a GPU for each rank";
  }
  ~Collectives() override { set_message_limit(usual_limit_); }

  // What a rank contributes: 1, 2, 3... times a power of 4, so that a sum shows who took part.
  Tensor values(int rank, std::int64_t length) const { return counting(length).mul(1 << (2 * rank)); }
  Tensor counting(std::int64_t length) const {
    return at::arange(1, length + 1, at::dtype(at::kFloat).device(device_));
  }
  Tensor sum_of_values(const Group& group, std::int64_t length) const {
    return counting(length).mul(((1 << (2 * group.size())) - 1) / 3);
  }
  Tensor all_values(const Group& group, std::int64_t length) const {
    Tensors parts;
    for (int rank = 0; rank < group.size(); ++rank) parts.push_back(values(rank, length));
    return concatenate(parts);
  }
  static Tensor own_part(const Group& group, const Tensor& whole) {
    return whole.tensor_split(group.size())[group.rank()];
  }

  Group& world = test_world();

 private:
  at::Device device_ = at::kCPU;
  std::int64_t usual_limit_ = set_message_limit(std::get<1>(GetParam()));
};

TEST_P(Collectives, AllGatherFromAnotherTensorAndInPlace) {
  for (const std::int64_t length : kLengths) {
    const Tensor whole = counting(length * world.size()).zero_();
    world.start_all_gather(whole, values(world.rank(), length)).wait();
    EXPECT_TRUE(whole.equal(all_values(world, length))) << length;

    own_part(world, whole.zero_()).copy_(values(world.rank(), length));
    world.start_all_gather(whole, own_part(world, whole)).wait();
    EXPECT_TRUE(whole.equal(all_values(world, length))) << length;
  }
}

TEST_P(Collectives, AllGatherKeepsBf16) {
  const Tensor whole = counting(5 * world.size()).to(at::kBFloat16);
  world.start_all_gather(whole, values(world.rank(), 5).to(at::kBFloat16)).wait();
  EXPECT_TRUE(whole.equal(all_values(world, 5).to(at::kBFloat16)));
}

TEST_P(Collectives, ReduceScatterAddsToAnotherTensorAndReplacesItsOwnPart) {
  for (const std::int64_t length : kLengths) {
    const Tensor whole = values(world.rank(), length * world.size());
    const Tensor expected = own_part(world, sum_of_values(world, whole.numel()));
    const Tensor total = counting(length);
    world.start_reduce_scatter(total, whole).wait();
    EXPECT_TRUE(total.equal(expected.add(counting(length)))) << length;

    world.start_reduce_scatter(own_part(world, whole), whole).wait();
    EXPECT_TRUE(own_part(world, whole).equal(expected)) << length;
  }
}

TEST_P(Collectives, AllSumOfLengthsThatTheRanksDoNotDivide) {
  for (const std::int64_t length : kLengths) {
    const Tensor sum = values(world.rank(), length);
    world.all_sum(sum);
    EXPECT_TRUE(sum.equal(sum_of_values(world, length))) << length;
  }
  const Tensor scalar = values(world.rank(), 1).squeeze();
  world.all_sum(scalar);
  EXPECT_TRUE(scalar.equal(sum_of_values(world, 1).squeeze()));
}

TEST_P(Collectives, AllSumLeavesTheSameBitsEverywhere) {
  const Tensor sum = counting(101).add_(world.rank()).reciprocal_();
  world.all_sum(sum);
  const Tensor host = sum.cpu();
  const std::string bits(static_cast<const char*>(host.data_ptr()), host.nbytes());
  EXPECT_THAT(world.all_gather(bits), testing::Each(bits));
}

TEST_P(Collectives, ExchangeRowsOfUnevenCounts) {
  const auto rows_between = [&](int from, int to) {
    const std::int64_t count = from * (to + 1) % 3;  // Rank 0 sends nothing, and rank 2 gets nothing.
    return values(from, 2 * count).add_(1000 * to).view({count, 2});
  };
  Tensors leaving, arriving;
  std::vector<std::int64_t> sent;
  for (int peer = 0; peer < world.size(); ++peer) {
    leaving.push_back(rows_between(world.rank(), peer));
    arriving.push_back(rows_between(peer, world.rank()));
    sent.push_back(leaving.back().size(0));
  }
  EXPECT_TRUE(world.exchange_rows(concatenate(leaving), sent, world.exchange_counts(sent))
                  .equal(concatenate(arriving)));
}

TEST_P(Collectives, OverlapAndMayBeWaitedForInAnyOrder) {
  constexpr std::int64_t kLength = 300;
  const Tensor gathered = counting(kLength * world.size());
  const Tensor total = counting(kLength).zero_();
  const Tensor sum = values(world.rank(), 11);
  Pending gather = world.start_all_gather(gathered, values(world.rank(), kLength));
  Pending scatter = world.start_reduce_scatter(total, values(world.rank(), gathered.numel()));
  world.all_sum(sum);
  (world.rank() % 2 == 0 ? scatter : gather).wait();
  gather.wait();
  scatter.wait();
  EXPECT_TRUE(gathered.equal(all_values(world, kLength)));
  EXPECT_TRUE(total.equal(own_part(world, sum_of_values(world, gathered.numel()))));
  EXPECT_TRUE(sum.equal(sum_of_values(world, 11)));
}

TEST_P(Collectives, SubGroupsWorkBesideTheWorld) {
  const std::unique_ptr<Group> half = world.split(world.rank() % 2);
  EXPECT_EQ(half->rank(), world.rank() / 2);
  EXPECT_EQ(half->size(), (world.size() + 1 - world.rank() % 2) / 2);
  const Tensor gathered = counting(3 * world.size());
  Pending gather = world.start_all_gather(gathered, values(world.rank(), 3));
  const Tensor sum = values(half->rank(), 5);
  half->all_sum(sum);
  gather.wait();
  EXPECT_TRUE(sum.equal(sum_of_values(*half, 5)));
  EXPECT_TRUE(gathered.equal(all_values(world, 3)));
}

INSTANTIATE_TEST_SUITE_P(Cpu, Collectives,
                         testing::Combine(testing::Values(at::kCPU),
                                          testing::Values(kWholeMessages, kCutMessages)));
INSTANTIATE_TEST_SUITE_P(Cuda, Collectives, testing::Values(std::tuple(at::kCUDA, kWholeMessages)));

// A Group of one does without NCCL, so this is how a machine with one GPU runs it.
TEST(Nccl, CarriesEachCollectiveForOneRank) {
  const at::Device device = test_devices().back();
  if (!device.is_cuda()) GTEST_SKIP() << "needs a GPU for each rank";
  const std::unique_ptr<Group> alone = test_world().split(test_world().rank());
  const std::unique_ptr<Transport> nccl = make_cuda_transport(*alone);
  const Tensor part = to_tensor(std::vector<float>{1, 2}, device);
  const Tensor whole = part.mul(0);
  const Tensor arrived = part.mul(0);
  nccl->start_all_gather(whole, part).wait();
  nccl->start_reduce_scatter(whole, part, true).wait();
  nccl->start_reduce_scatter(whole, whole, true).wait();
  nccl->start_ordered_reduce_scatter(whole, part, true).wait();
  nccl->all_sum(whole);
  nccl->exchange_rows(arrived, whole, {2}, {2});
  EXPECT_THAT(to_vector<float>(arrived), testing::ElementsAre(3, 6));
}

TEST(Group, CarriesTextAndNumbers) {
  Group& world = test_world();
  const auto message = [](int from, int to) { return std::string(from * to, '\0') + std::string(from, 'x'); };
  std::vector<std::string> leaving, arriving;
  for (int peer = 0; peer < world.size(); ++peer) {
    leaving.push_back(message(world.rank(), peer));
    arriving.push_back(message(peer, world.rank()));
  }
  EXPECT_EQ(world.exchange(leaving), arriving);
  EXPECT_EQ(world.broadcast([&] { return std::to_string(world.rank()); }), "0");
  EXPECT_EQ(world.sum(std::int64_t{1} << (40 + world.rank())), ((std::int64_t{1} << world.size()) - 1) << 40);
  EXPECT_EQ(world.max(-world.rank() - 1), -1);
  EXPECT_TRUE(world.any(world.rank() == world.size() - 1));
  EXPECT_FALSE(world.any(false));
}

TEST(Group, RanksOfAHostFormAGroupAndAgreeOnTheirMemory) {
  Group& world = test_world();
  EXPECT_EQ(split_by_host(world)->size(), std::ranges::count(world.all_gather(host_name()), host_name()));
  for (const at::Device device : test_devices()) {
    const std::int64_t bytes = memory_per_rank(world, device);
    EXPECT_GT(bytes, 0);
    EXPECT_THAT(world.all_gather(bytes), testing::Each(bytes));
  }
}

}  // namespace
}  // namespace kgtrain
