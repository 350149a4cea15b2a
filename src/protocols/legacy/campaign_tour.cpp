#include "protocols/legacy/campaign_tour.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "games/et/match/format.hpp"
#include "server/map_rotation.hpp"

namespace gentity::server::legacy {

CampaignTour::CampaignTour(const ServerParts& parts, InstalledFiles& files)
    : context_(parts.context), rotation_(parts.rotation), files_(files) {
  parts.console.add({"campaign", "NAME [NUMBER]", "Starts a campaign, at its first map or at that one.",
                     [this](Words words) { start(words); }, false});
}

void CampaignTour::start(Words words) {
  files_.scan();
  const std::vector<Campaign>& campaigns = files_.campaigns();
  const auto found = std::ranges::find(campaigns, lowercase(words[0]), &Campaign::name);
  if (found == campaigns.end()) {
    std::vector<std::string> names(campaigns.size());
    std::ranges::transform(campaigns, names.begin(), &Campaign::name);
    throw InputError(
        fmt::format("no scripts/*.campaign has a campaign {}{}", in_quotes(words[0]), did_you_mean(words[0], names)));
  }
  const int number = words.size() > 1 ? leading_int(words[1]) : 1;
  if (number < 1 || number > std::ssize(found->maps)) {
    throw InputError(fmt::format("{} has the maps 1 to {}", found->name, found->maps.size()));
  }

  const Place place{*found, static_cast<std::size_t>(number - 1)};
  asked_for_ = place;
  const std::optional<std::string> latched =
      std::exchange(context_.cvars.find("g_gametype")->next, std::to_string(et::stock_type::campaign));
  try {
    rotation_.change_map(place.map(), false);
  } catch (const InputError&) {
    context_.cvars.find("g_gametype")->next = latched;
    asked_for_.reset();
    throw;
  }
}

/// As on the stock server, `map` starts a campaign that begins with that map.
std::optional<CampaignTour::Place> CampaignTour::place_of(const std::string& map) const {
  if (asked_for_ && asked_for_->map() == map) return asked_for_;
  if (place_ && place_->map() == map) return place_;
  if (place_ && place_->campaign.maps.front() == map) return Place{place_->campaign};
  for (const Campaign& campaign : files_.campaigns()) {
    if (campaign.maps.front() == map) return Place{campaign};
  }
  return std::nullopt;
}

void CampaignTour::prepare_level(const std::string& map, std::vector<KeyValue>& settings) {
  prepared_.reset();
  if (context_.cvars.number("g_gametype") != et::stock_type::campaign) return;
  prepared_ = place_of(map);
  if (!prepared_) {
    context_.note(map + " starts no campaign, so it is played as game type 2.");
    settings.push_back(number_pair("g_gametype", et::stock_type::objective));
    return;
  }
  settings.push_back({"g_currentCampaign", prepared_->campaign.name});
  settings.push_back({"g_currentCampaignMap", std::to_string(prepared_->index)});
  settings.push_back(number_pair("g_campaignMapCount", std::ssize(prepared_->campaign.maps)));
}

void CampaignTour::begin_level() {
  place_ = prepared_;
  asked_for_.reset();
}

std::vector<Statement> CampaignTour::next_steps() const {
  std::vector<Statement> steps;
  if (!place_) return steps;
  const Campaign& campaign = place_->campaign;
  const auto add_maps = [&](std::size_t first, std::size_t end) {
    for (std::size_t index = first; index < end; ++index) {
      steps.push_back({{"campaign", campaign.name, std::to_string(index + 1)}});
    }
  };
  add_maps(place_->index + 1, campaign.maps.size());
  if (!context_.cvars.text("nextcampaign").empty()) steps.push_back({{"vstr", "nextcampaign"}});
  add_maps(0, place_->index + 1);
  return steps;
}

}  // namespace gentity::server::legacy
