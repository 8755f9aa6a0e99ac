"""The forms for things that are made up for one sheet."""

from dataclasses import replace

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.gear import prices, stacks
from cran_desktop.rules.model.fields import field_specs
from cran_desktop.rules.model.items import BaseItem, Thing, thing_of
from cran_desktop.rules.model.sheet import S
from cran_desktop.viewmodels.characters.gear.part import GearPart
from cran_desktop.viewmodels.characters.one_off import OneOff
from cran_desktop.viewmodels.draft import new_id

UNKNOWN_ITEM = "This campaign does not have this item."


class OneOffs(GearPart[S]):
    """Makes up new things, and gives items numbers of their own. Where things are bought, a new one's price is paid."""

    def new_things(self) -> list[OneOff]:
        """The form for a new thing of each type."""
        return [self._form(thing_type) for thing_type in self.hooks.thing_types]

    def own_numbers(self, item: BaseItem) -> OneOff:
        """The form for an item's own name and numbers. Raises Refusal if its present ones are not known."""
        thing = thing_of(self.campaign, item)
        if thing is None:
            raise Refusal(UNKNOWN_ITEM)

        def store(own: Thing, _: str) -> None:
            name = message("undo.sheet.change", "changing {what}", what=own.named())
            self.model.edit(name, lambda one: one.with_item(stacks.item_of(one, item.id).with_own(own)))

        form = self._form(type(thing))
        return replace(form, title=thing.name, ok_text="Change it", present=thing, store=store, likenesses=())

    def _form(self, thing_type: type[Thing]) -> OneOff:
        campaign = self.campaign
        kinds = {kind for spec in field_specs(thing_type).values() for kind in spec.refers}
        choices = (one for one in campaign.entries.values() if one.kind in kinds and not one.retired)
        caption = self.hooks.likeness_captions.get(thing_type, "")
        known = [(one.id, one.name) for one in campaign.offered(thing_type)]
        workspace = self.model.workspace
        locations = workspace.system.hit_locations(campaign, self.sheet)
        return OneOff(
            workspace=workspace,
            title=f"A one-off {thing_type.noun}",
            ok_text="Add it",
            thing_type=thing_type,
            present=None,
            choices=tuple(choices),
            skipped=("secret", "bundle", "not_for_sale"),
            store=self._make_up,
            likeness_caption=caption,
            likenesses=(("", f"no known {thing_type.noun}"), *known) if caption else (),
            limbs=tuple(one.name for one in locations if not one.is_general),
        )

    def _make_up(self, thing: Thing, like: str) -> None:
        item = self.hooks.item_type(id=new_id(), entry=like, own=thing)
        pays = thing.price and prices.must_pay(self.campaign, self.sheet)
        get = self.dealer.buy_item if pays else self.dealer.take
        name = message("undo.sheet.add", "adding {what}", what=thing.named())
        self.model.edit(name, lambda one: get(one, item))
