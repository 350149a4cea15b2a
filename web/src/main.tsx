import { effect } from "@preact/signals";
import { render } from "preact";

import { listen } from "./api/client";
import { StoreContext } from "./hooks";
import { Drawer } from "./panels/drawer";
import { EntityList } from "./panels/entity_list";
import { EntityPanel } from "./panels/entity_panel";
import { Header } from "./panels/header";
import { Stage } from "./panels/stage";
import { Transport } from "./panels/transport";
import { handleShortcut } from "./shortcuts";
import { Store } from "./store";

function start(): void {
  const store = new Store();
  render(
    <StoreContext.Provider value={store}>
      <Header />
      <EntityList />
      <main>
        <Stage />
        <Drawer />
      </main>
      <EntityPanel />
      <Transport />
    </StoreContext.Provider>,
    document.body,
  );
  addEventListener("keydown", (event) => handleShortcut(store, event));
  effect(() => {
    if (store.level.value) document.title = `${store.status.peek()?.map ?? ""} · gentity`;
  });
  listen((status) => store.hear(status));
}

start();
