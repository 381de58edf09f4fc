// Works out the settings in force, and puts them on the root element for the style sheets and for table/settings.js.
{
  const { dataset } = document.documentElement;
  const saved = JSON.parse(dataset.savedSettings ?? "null");
  const unsaved = `unsaved-settings:${dataset.player}`;
  let onDevice = {};
  try {
    /** @param {string} name */
    const take = (name) => {
      const text = localStorage.getItem(`samesuit:${name}`);
      localStorage.removeItem(`samesuit:${name}`);
      return text;
    };
    // A device may still hold the theme apart from the rest, and two settings under other names.
    const theme = take("theme");
    const renamed = take("settings")?.replace("fourColours", "four_colours").replace("links", "neighbours");
    const visitors = { ...(theme && { theme }), ...JSON.parse(renamed ?? "{}") };
    // A visitor's choices pass to the player that they become, except where that player has chosen too.
    for (const name in saved) delete visitors[name];
    onDevice = { ...visitors, ...(saved && JSON.parse(take(unsaved) ?? "{}")) };
    if (Object.keys(onDevice).length) {
      localStorage.setItem(`samesuit:${saved ? unsaved : "settings"}`, JSON.stringify(onDevice));
    }
  } catch {
    // A browser may refuse storage.
  }
  const settings = { ...JSON.parse(dataset.settings ?? "{}"), ...saved, ...onDevice };
  Object.assign(dataset, settings, { settings: JSON.stringify(settings) });
}
