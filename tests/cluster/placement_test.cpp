#include "cluster/devices/placement.h"

#include <gmock/gmock.h>

#include "base/error.h"

namespace kgtrain {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

RankFacts on_cores(const std::vector<int>& cores, const std::string& host = "a") {
  return {.host = host, .cores = cores, .host_cores = 4, .cpu_prefers_bf16 = true};
}

RankFacts with_gpus(const std::vector<std::string>& uuids, const std::string& host = "a") {
  RankFacts facts{.host = host, .cores = {0}, .cuda_build = true, .given_gpus = true};
  for (const std::string& uuid : uuids)
    facts.gpus.push_back({.uuid = uuid, .name = "H100", .has_bf16 = true});
  return facts;
}

std::vector<int> threads_of(const std::vector<RankFacts>& ranks) {
  return place_ranks(ranks, "cpu", "auto").threads;
}

void expect_refusal(const std::vector<RankFacts>& ranks, const std::string& device,
                    const std::string& words) {
  EXPECT_THAT([&] { place_ranks(ranks, device, "auto"); }, ThrowsMessage<InputError>(HasSubstr(words)));
}

TEST(Placement, RanksShareTheCoresThatTheyHaveInCommon) {
  const RankFacts unbound = on_cores({0, 1, 2, 3});
  EXPECT_THAT(threads_of({unbound}), ElementsAre(4));
  EXPECT_THAT(threads_of({unbound, unbound}), ElementsAre(2, 2));
  EXPECT_THAT(threads_of({unbound, on_cores({0, 1, 2, 3}, "b")}), ElementsAre(4, 4));
  EXPECT_THAT(threads_of({unbound, on_cores({0, 1})}), ElementsAre(3, 1));
  EXPECT_THAT(threads_of(std::vector(3, on_cores({0, 1, 2, 3, 4, 5}))), ElementsAre(2, 2, 2));
  EXPECT_THAT(threads_of(std::vector(3, on_cores({0}))), ElementsAre(1, 1, 1));
}

TEST(Placement, AQuotaLimitsThreadsAndTheUserOverridesBoth) {
  RankFacts facts = on_cores({0, 1, 2, 3});
  facts.core_quota = 2;
  EXPECT_THAT(threads_of({facts, facts}), ElementsAre(1, 1));
  facts.requested_threads = 7;
  EXPECT_THAT(threads_of({facts}), ElementsAre(7));
}

TEST(Placement, CountsTheCoresThatBindingsLeaveIdle) {
  EXPECT_EQ(place_ranks({on_cores({0}), on_cores({1})}, "auto", "auto").idle_cores, 2);
  EXPECT_EQ(place_ranks({on_cores({0, 1}), on_cores({2, 3})}, "auto", "auto").idle_cores, 0);
}

TEST(Placement, WarnsOfAGpuThatOneCoreMustFeed) {
  std::vector ranks(2, with_gpus({"x", "y"}));
  ranks[0].cores = {0, 1};
  ranks[1].cores = {2, 3};
  EXPECT_EQ(binding_warning(place_ranks(ranks, "auto", "auto")), "");
  ranks[1].cores = {2};
  ranks[1].requested_threads = 4;
  EXPECT_THAT(binding_warning(place_ranks(ranks, "auto", "auto")),
              HasSubstr("1 of the 2 ranks have only one core"));
}

TEST(Placement, AutomaticPrecisionNeedsBf16OnEveryRank) {
  std::vector ranks{on_cores({0}), on_cores({0}, "b")};
  EXPECT_TRUE(place_ranks(ranks, "auto", "auto").bf16);
  EXPECT_FALSE(place_ranks(ranks, "auto", "fp32").bf16);
  ranks[1].cpu_prefers_bf16 = false;
  EXPECT_FALSE(place_ranks(ranks, "auto", "auto").bf16);
  EXPECT_TRUE(place_ranks(ranks, "auto", "bf16").bf16);

  RankFacts old = with_gpus({"x"});
  old.gpus[0].has_bf16 = false;
  EXPECT_FALSE(place_ranks({old}, "auto", "auto").bf16);
  EXPECT_THROW(place_ranks({old}, "auto", "bf16"), InputError);
}

TEST(Placement, EachRankTakesTheGpuOfItsLocalRank) {
  const RankFacts first = with_gpus({"x", "y"});
  const RankFacts second = with_gpus({"z", "w"}, "b");
  EXPECT_THAT(place_ranks({first, second, first, second}, "auto", "auto").gpus, ElementsAre(0, 0, 1, 1));
  EXPECT_THAT(place_ranks({with_gpus({"x"}), with_gpus({"y"})}, "cuda", "auto").gpus, ElementsAre(0, 0));
  EXPECT_THAT(place_ranks({first}, "cpu", "auto").gpus, ElementsAre());
}

TEST(Placement, RanksShareAGpuOnlyWithNcclsFlag) {
  RankFacts facts = with_gpus({"x", "y"});
  expect_refusal({facts, facts, facts}, "auto", "ranks 0 and 2 on a would share a GPU");
  facts.may_share_gpu = true;
  EXPECT_THAT(place_ranks({facts, facts, facts}, "auto", "auto").gpus, ElementsAre(0, 1, 0));
}

TEST(Placement, NeverFallsBackToTheCpuInSilence) {
  RankFacts facts = on_cores({0});
  expect_refusal({facts}, "cuda", "built without CUDA");
  facts.given_gpus = true;
  expect_refusal({facts}, "auto", "this job has GPUs, but this kgtrain was built without CUDA");
  expect_refusal({with_gpus({})}, "cuda", "rank 0 on a can use no GPU");
  expect_refusal({with_gpus({"x"}), with_gpus({}, "b")}, "auto", "rank 1 on b can use no GPU");
  expect_refusal({facts}, "gpu", "use auto, cpu or cuda");
}

TEST(Placement, DescribesEveryAutomaticChoice) {
  const std::vector ranks{with_gpus({"x"}), with_gpus({"y"}, "b")};
  EXPECT_EQ(describe(place_ranks(ranks, "auto", "auto"), ranks),
            "2 ranks on 2 hosts; device: cuda (H100); precision: bf16; 1 thread a rank");
}

}  // namespace
}  // namespace kgtrain
