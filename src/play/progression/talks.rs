//! The pages of a talk, and the quest log.

use super::panel::Contents;
use super::sheets::ware;
use super::{Adventurer, Choice, Page, Row};
use crate::data::adventure::{Adventure, Npc, Quest, Talk};
use crate::data::tuning::Rules;

impl<'a> Adventurer<'a> {
    pub fn offers(self, npc: &Npc) -> impl Iterator<Item = &'a Quest> {
        self.progress.on_offer(self.adventure).filter(|quest| quest.from == npc.name)
    }

    /// The quest that `npc` begins with. With more to say than one quest of the story, an NPC greets first and lists them.
    fn only_offer(self, npc: &Npc) -> Option<&'a Quest> {
        let is_of_story = |quest: &Quest| !quest.optional && !self.progress.done.contains(&quest.name);
        match Vec::from_iter(self.offers(npc))[..] {
            [quest] if is_of_story(quest) && self.talk(npc).is_none() => Some(quest),
            _ => None,
        }
    }

    /// The first that holds, with its place.
    pub fn talk(self, npc: &Npc) -> Option<(usize, &Talk)> {
        npc.talks.iter().enumerate().find(|(_, talk)| self.progress.allows(talk.condition()))
    }
}

impl Page {
    /// Where a talk with `npc` begins.
    pub fn of(npc: &Npc, hero: Adventurer) -> Self {
        let mut under_way = hero.progress.under_way(hero.adventure);
        let ready = under_way.find(|quest| quest.taker() == npc.name && hero.can_report(quest));
        let offer = || hero.only_offer(npc).map(|quest| Self::Offer(quest.name.clone(), 0));
        ready
            .map(|quest| Self::Thanks(quest.name.clone()))
            .or_else(offer)
            .unwrap_or_else(|| Self::Greeting(npc.name.clone()))
    }

    /// The talk goes on if the NPC now has something else to say.
    pub(super) fn after_answer(npc: &Npc, talk: usize, hero: Adventurer) -> Option<Self> {
        let has_news = hero.talk(npc).is_some_and(|(place, _)| place != talk) || hero.offers(npc).next().is_some();
        has_news.then(|| Self::of(npc, hero))
    }

    /// The ending, if the story has just come to it, or else whatever the same NPC has next.
    pub(super) fn after_quest(quest: &Quest, has_ended: bool, hero: Adventurer) -> Option<Self> {
        let npc = hero.adventure.npc(quest.taker()).filter(|_| !has_ended);
        let Some(npc) = npc else { return has_ended.then_some(Self::Ending) };
        let has_new_offer = hero.offers(npc).any(|other| !hero.progress.done.contains(&other.name));
        Some(Self::of(npc, hero)).filter(|page| has_new_offer || matches!(page, Self::Thanks(_)))
    }
}

fn close(label: &str) -> Row {
    Row::new(label, Choice::Open(None))
}

fn kind(quest: &Quest) -> &'static str {
    if quest.optional { "side quest" } else { "quest" }
}

pub(super) fn greeting(npc: &Npc, hero: Adventurer) -> Contents {
    let talk = hero.talk(npc).map(|(_, talk)| talk);
    let answers = talk.into_iter().flat_map(|talk| talk.answers.iter().enumerate());
    let answers = answers.filter(|(_, it)| hero.progress.allows(it.condition()));
    let offers = hero.offers(npc).filter(|_| hero.only_offer(npc).is_none()).map(|quest| {
        let row = Row::new(quest.title(), Choice::Open(Some(Page::Offer(quest.name.clone(), 0))));
        Row { amount: kind(quest).to_owned(), detail: rewards(quest, hero.adventure), ..row }
    });
    let wares = npc.sells.iter().filter_map(|name| hero.adventure.item(name)).map(|item| ware(item, hero));
    let rows = answers.map(|(place, it)| Row::new(&it.text, Choice::Answer(place))).chain(offers).chain(wares);
    let selling = if npc.sells.is_empty() { "" } else { "\n[{bag}] sells from your bag." };
    let says = talk.map_or(&npc.says, |talk| &talk.says);
    Contents::said_by(npc, &format!("{says}{selling}"), rows.chain([close("Goodbye")]).collect())
}

pub(super) fn offer(quest: &Quest, page: usize, hero: Adventurer) -> Option<Contents> {
    let npc = hero.adventure.npc(&quest.from).filter(|npc| hero.offers(npc).any(|it| it.name == quest.name))?;
    let rows = if page + 1 < quest.offer.len() {
        vec![Row::new("Go on", Choice::Open(Some(Page::Offer(quest.name.clone(), page + 1))))]
    } else {
        let take = Row::new(format!("Accept: {}", quest.title()), Choice::Take(quest.name.clone()));
        let shop = Row::new("See the shop", Choice::Open(Some(Page::Greeting(npc.name.clone()))));
        let other = if npc.sells.is_empty() {
            close("Not now")
        } else {
            Row { detail: "The quest can wait".to_owned(), ..shop }
        };
        vec![Row { detail: rewards(quest, hero.adventure), ..take }, other]
    };
    Some(Contents::said_by(npc, quest.offer.get(page).map_or("", |text| text), rows))
}

pub(super) fn thanks<'a>(quest: &'a Quest, hero: Adventurer<'a>) -> Option<Contents> {
    let npc = hero.adventure.npc(quest.taker()).filter(|_| hero.can_report(quest))?;
    let finish = Row::new("Finish the quest", Choice::Finish(quest.name.clone()));
    Some(Contents::said_by(npc, &quest.thanks, vec![Row { detail: rewards(quest, hero.adventure), ..finish }]))
}

/// The quests that are under way, and then those on offer.
pub(super) fn log(hero: Adventurer, rules: &Rules) -> Contents {
    let Adventurer { progress, adventure, .. } = hero;
    let followed = progress.quest(adventure).map(|quest| &quest.name);
    let rows = progress.under_way(adventure).chain(progress.on_offer(adventure)).map(|quest| {
        let detail = match progress.has_taken(quest) {
            false => format!("Talk to {}", adventure.npc_title(&quest.from)),
            true if hero.can_report(quest) => format!("Report to {}", adventure.npc_title(quest.taker())),
            true => {
                Vec::from_iter(quest.needs.iter().map(|need| hero.describe_need(quest, need, rules).0)).join(",   ")
            }
        };
        let amount = if followed == Some(&quest.name) { "followed" } else { kind(quest) }.to_owned();
        Row { detail, amount, ..Row::new(quest.title(), Choice::Follow(quest.name.clone())) }
    });
    let done = adventure.quests.iter().filter(|quest| progress.done.contains(&quest.name)).count();
    let text = format!("You have done {done}. Choose one for the gold arrow to follow.");
    Contents { title: "Quests".to_owned(), portrait: None, text, rows: rows.chain([close("Close")]).collect() }
}

fn rewards(quest: &Quest, adventure: &Adventure) -> String {
    let items = quest.items.iter().map(|(name, count)| match count {
        1 => adventure.item_title(name),
        _ => format!("{} ×{count}", adventure.item_title(name)),
    });
    let sums = [(quest.exp, "EXP"), (quest.coins, "coins")].into_iter().filter(|(sum, _)| *sum > 0);
    Vec::from_iter(sums.map(|(sum, what)| format!("{sum} {what}")).chain(items)).join(", ")
}
