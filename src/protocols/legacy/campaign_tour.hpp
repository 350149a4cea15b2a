// Which campaign is being played, and how far it has come.
#pragma once

#include "protocols/legacy/installed_files.hpp"

namespace gentity::server::legacy {

class CampaignTour {
 public:
  /// Adds the command `campaign`.
  CampaignTour(const ServerParts& parts, InstalledFiles& files);

  /// Finds the next level's place in a campaign, and adds that to its settings.
  void prepare_level(const std::string& map, std::vector<KeyValue>& settings);
  /// That level has opened.
  void begin_level();

  /// Null outside a campaign.
  [[nodiscard]] const Campaign* campaign() const { return place_ ? &place_->campaign : nullptr; }
  /// See `MatchHost::next_steps`. A map that is missing is passed over.
  [[nodiscard]] std::vector<Statement> next_steps() const;

 private:
  struct Place {
    Campaign campaign;
    std::size_t index = 0;

    [[nodiscard]] const std::string& map() const { return campaign.maps.at(index); }
  };

  void start(Words words);
  [[nodiscard]] std::optional<Place> place_of(const std::string& map) const;

  Context& context_;
  MapRotation& rotation_;
  InstalledFiles& files_;
  std::optional<Place> place_;
  std::optional<Place> asked_for_;
  std::optional<Place> prepared_;
};

}  // namespace gentity::server::legacy
