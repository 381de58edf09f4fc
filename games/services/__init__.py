"""Every change to deals, dailies, games and claims. Views, consumers and tasks each call one function here."""
