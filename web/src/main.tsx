import { effect } from "@preact/signals";
import { render } from "preact";

import { listen } from "./api/client";
import { StoreContext } from "./hooks";
import { Drawer } from "./panels/drawer";
import { EntityList } from "./panels/entity_list";
import { EntityPanel } from "./panels/entity_panel";
import { Header } from "./panels/header";
import { ViewPanel } from "./panels/view_panel";
import { PlaybackControls } from "./panels/playback_controls";
import { watchShortcuts } from "./shortcuts";
import { Store } from "./store";

function start(): void {
  const store = new Store();
  render(
    <StoreContext.Provider value={store}>
      <Header />
      <EntityList />
      <main>
        <ViewPanel />
        <Drawer />
      </main>
      <EntityPanel />
      <PlaybackControls />
    </StoreContext.Provider>,
    document.body,
  );
  watchShortcuts(store);
  effect(() => {
    if (store.level.value) document.title = `${store.status.peek()?.map ?? ""} · gentity`;
  });
  listen((status) => store.hear(status));
}

start();
